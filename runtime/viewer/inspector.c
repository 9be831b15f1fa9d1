/* The selected agent: what it is, and why it does what it does. */
#include <math.h>
#include <stdio.h>

#include "viewer/palette.h"
#include "viewer/panels.h"

static const float WIDTH = 340, NAME_WIDTH = 78, SKILL_WIDTH = 96, FACT_ROW = 20;

typedef struct inspection {
    const scene *view;
    figure body;
} inspection;

static void draw_title(painter *out, rect *column, figure body) {
    rect row = cut_top(column, 30);
    body.at = rect_centre(cut_left(&row, 28));
    body.radius = 8;
    body.state.health = body.state.max_health;
    figure_draw(out, &body);
    cut_left(&row, GAP);
    text_left(out, row, (lettering){FONT_TITLE, INK_TEXT}, body.state.name);
    cut_top(column, GAP);
}

static rect named_row(painter *out, rect *column, const char *name) {
    rect row = cut_top(column, FACT_ROW);
    text_left(out, cut_left(&row, NAME_WIDTH), (lettering){FONT_SMALL, INK_SOFT}, name);
    return row;
}

static void draw_fact(painter *out, rect *column, const char *name, const char *value) {
    lettering style = {FONT_BODY, value ? INK_TEXT : INK_FAINT};
    text_left(out, named_row(out, column, name), style, value ? value : "none");
}

static void draw_level(painter *out, rect row, const char *number, double share, colour ink) {
    text_left(out, cut_left(&row, 48), (lettering){FONT_BODY, INK_TEXT}, number);
    widget_meter(out, row, share, ink);
}

static void draw_weapon(painter *out, rect *column, const scene *view, skulk_agent agent) {
    char text[128];
    skulk_kit kit;
    if (!skulk_agent_kit(view->test->world, agent, &kit)) return;
    const char *doing = kit.reloading > 0 ? ", reloading" : kit.aiming ? ", aiming" : "";
    bool loaded = kit.weapon && kit.magazine > 0;
    if (loaded)
        snprintf(text, sizeof text, "%.60s, %d + %d%s", kit.weapon, kit.rounds, kit.spare, doing);
    draw_fact(out, column, "Weapon", loaded ? text : kit.weapon);
}

static void draw_duty(painter *out, rect *column, const scene *view, const figure *body) {
    char text[64];
    skulk_duty duty;
    if (!skulk_agent_duty(view->test->world, body->agent, &duty)) return;
    draw_fact(out, column, "Role", duty.role);
    snprintf(text, sizeof text, "%.1f, %.1f; %.1f m away", duty.post.x, duty.post.y,
             hypot(duty.post.x - body->state.x, duty.post.y - body->state.y));
    draw_fact(out, column, "Post", duty.posted ? text : NULL);
}

static void draw_facts(painter *out, rect *column, const scene *view, const figure *body) {
    const skulk_agent_state *state = &body->state;
    char text[64];
    draw_fact(out, column, "Archetype", state->archetype);
    draw_fact(out, column, "Faction", state->faction);
    snprintf(text, sizeof text, "%.1f, %.1f", state->x, state->y);
    draw_fact(out, column, "Position", text);
    snprintf(text, sizeof text, "%.1f m/s%s", hypot(state->velocity_x, state->velocity_y),
             state->crouching ? ", crouched" : "");
    draw_fact(out, column, "Speed", text);

    snprintf(text, sizeof text, "%.0f", state->health);
    draw_level(out, named_row(out, column, "Health"), state->alive ? text : "dead",
               figure_health(body), health_ink(figure_health(body)));
    snprintf(text, sizeof text, "%.0f%%", floor(state->awareness * 100));
    draw_level(out, named_row(out, column, "Awareness"), text, state->awareness,
               awareness_ink(state->awareness));
    skulk_agent_state target;
    draw_fact(out, column, "Target",
              scene_agent(view, state->target, &target) ? target.name : NULL);
    draw_weapon(out, column, view, body->agent);
    draw_duty(out, column, view, body);
}

static void draw_running_skill(painter *out, rect row, const char *skill, const char *state) {
    paint_round_box(out, (rect){row.x - 6, row.y, row.w + 12, row.h}, 5, INK_RAISED);
    point at = {cut_left(&row, 20).x + 5, rect_centre(row).y};
    point arrow[] = {{at.x - 3, at.y - 5}, {at.x + 5, at.y}, {at.x - 3, at.y + 5}};
    paint_convex(out, arrow, 3, INK_GREEN);
    widget_words(out, &row, (lettering){FONT_STRONG, INK_TEXT}, skill);
    if (state) text_right(out, row, (lettering){FONT_BODY, INK_GREEN}, state);
}

/* The reason goes beside the name, so that a long list still fits a window. */
static void draw_idle_skill(painter *out, rect *column, int rank,
                            const skulk_skill_status *status) {
    char number[16];
    snprintf(number, sizeof number, "%d", rank);
    rect row = {column->x, column->y, column->w, text_line_height(FONT_SMALL) + 2};
    text_left(out, cut_left(&row, 20), (lettering){FONT_SMALL, INK_FAINT}, number);
    rect name = {row.x, row.y, row.w * 0.6F, row.h};
    cut_left(&row,
             fmaxf(text_left(out, name, (lettering){FONT_BODY, INK_TEXT}, status->skill) + GAP,
                   SKILL_WIDTH));
    lettering reason = {FONT_SMALL, INK_SOFT};
    float height = text_wrapped(out, (point){row.x, row.y + 2}, row.w, reason, status->reason);
    cut_top(column, fmaxf(height + 2, row.h));
}

static void draw_skills(painter *out, rect *column, const inspection *subject) {
    const skulk_world *world = subject->view->test->world;
    skulk_skill_status status;
    widget_heading(out, column, "SKILLS, BY PRIORITY");
    for (int i = 0; skulk_agent_skill(world, subject->body.agent, i, &status); i++) {
        if (status.running)
            draw_running_skill(out, cut_top(column, ROW + 2), status.skill,
                               subject->body.state.state);
        else
            draw_idle_skill(out, column, i + 1, &status);
        cut_top(column, 3);
    }
}

static void lay_out(painter *out, rect *column, const void *what) {
    const inspection *subject = what;
    draw_title(out, column, subject->body);
    draw_facts(out, column, subject->view, &subject->body);
    draw_skills(out, column, subject);
}

void draw_inspector(scene *view, painter *out, rect *room) {
    inspection subject = {.view = view};
    if (!scene_figure(view, view->selected, &subject.body)) return;
    rect panel = cut_right(room, fminf(WIDTH, roundf(room->w * 0.42F)));
    paint_box(out, panel, INK_PANEL);
    paint_box(out, cut_left(&panel, 1), INK_RULE);
    region page = {.area = panel, .scroll = &view->inspector_scroll};
    widget_page(out, &view->mouse, page, (content){lay_out, &subject});
}
