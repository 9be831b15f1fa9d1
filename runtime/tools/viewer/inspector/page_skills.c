/* Why an agent does what it does: each skill with the reason that it is not running, and below
 * them how it stands. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/inspector/pages.h"
#include "tools/viewer/ui/palette.h"

static const float GUTTER = 22, FORCE_WIDTH = 48, NAME_WIDTH = 78, FACT_ROW = 19;

static rect named_row(painter *out, rect *column, const char *name) {
    rect row = cut_top(column, FACT_ROW);
    text_left(out, cut_left(&row, NAME_WIDTH), (lettering){FONT_SMALL, INK_SOFT}, name);
    return row;
}

static void draw_fact(painter *out, rect *column, const char *name, const char *value) {
    lettering style = {FONT_BODY, value ? INK_TEXT : INK_FAINT};
    text_left(out, named_row(out, column, name), style, value ? value : "none");
}

static void draw_level(painter *out, rect row, const char *number, double share, color ink) {
    text_left(out, cut_left(&row, 60), (lettering){FONT_BODY, INK_TEXT}, number);
    widget_meter(out, row, share, ink);
}

static void draw_weapon(painter *out, rect *column, const scene *view, skulk_agent agent) {
    char text[128];
    skulk_equipment equipment = {.size = sizeof equipment};
    if (skulk_agent_get_equipment(view->test->world, agent, &equipment) != SKULK_OK) return;
    const char *doing = equipment.reloading > 0 ? ", reloading"
                        : equipment.aiming      ? ", aiming"
                                                : "";
    bool loaded = equipment.weapon && equipment.magazine > 0;
    if (loaded)
        snprintf(text, sizeof text, "%.60s, %d + %d%s", equipment.weapon, equipment.rounds,
                 equipment.spare, doing);
    draw_fact(out, column, "Weapon", loaded ? text : equipment.weapon);
}

static void draw_path(painter *out, rect *column, const scene *view, skulk_agent agent) {
    char text[64];
    skulk_path path = {.size = sizeof path};
    if (skulk_agent_get_path(view->test->world, agent, &path) != SKULK_OK) return;
    snprintf(text, sizeof text, "%.1f m to %.1f, %.1f", path.length, path.nearest.x,
             path.nearest.y);
    text_left(out, named_row(out, column, "Path"),
              (lettering){FONT_BODY, path.reason ? INK_FAINT : INK_TEXT},
              path.reason ? path.reason : text);
}

static void draw_tactics(painter *out, rect *column, const scene *view, const figure *body) {
    char text[64];
    skulk_tactics tactics = {.size = sizeof tactics};
    if (skulk_agent_get_tactics(view->test->world, body->agent, &tactics) != SKULK_OK) return;
    draw_fact(out, column, "Role", tactics.role);
    snprintf(text, sizeof text, "%.1f, %.1f; %.1f m away", tactics.post.x, tactics.post.y,
             hypot(hypot(tactics.post.x - body->state.x, tactics.post.y - body->state.y),
                   tactics.post.z - body->state.z));
    draw_fact(out, column, "Post", tactics.posted ? text : NULL);
    if (tactics.making_way) draw_fact(out, column, "Making way", tactics.making_way);
    if (tactics.hazard) draw_fact(out, column, "Hazard", tactics.hazard);
}

static void draw_footing(painter *out, rect *column, const skulk_world *world, const figure *body) {
    const skulk_footing *footing = &body->footing;
    char text[160], storey[64];
    storeys_name(world, footing->storey, storey, sizeof storey);
    draw_fact(out, column, "Storey", storey);
    if (!footing->link) return;
    storeys_name(world, skulk_world_storey_at(world, footing->to), storey, sizeof storey);
    if (footing->queueing)
        snprintf(text, sizeof text, "queueing for the %.60s to %s", footing->link, storey);
    else
        snprintf(text, sizeof text, "%.60s to %s, %.0f%%", footing->link, storey,
                 100 * footing->progress);
    draw_fact(out, column, "Link", text);
}

static void draw_facts(painter *out, rect *column, const scene *view, const figure *body) {
    const skulk_agent_state *state = &body->state;
    char text[64];
    draw_fact(out, column, "Faction", state->faction);
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    bool high = map.has_height || state->z != 0;
    snprintf(text, sizeof text, high ? "%.1f, %.1f, %.1f" : "%.1f, %.1f", state->x, state->y,
             state->z);
    draw_fact(out, column, "Position", text);
    if (map.has_height) draw_footing(out, column, view->test->world, body);
    snprintf(text, sizeof text, "%.1f m/s%s", hypot(state->velocity_x, state->velocity_y),
             state->crouching ? ", crouched" : "");
    draw_fact(out, column, "Speed", text);

    snprintf(text, sizeof text, "%.0f", state->health);
    draw_level(out, named_row(out, column, "Health"), state->alive ? text : figure_fate(body),
               figure_health(body), health_ink(figure_health(body)));
    draw_weapon(out, column, view, body->agent);
    draw_tactics(out, column, view, body);
    draw_path(out, column, view, body->agent);
}

/* As in a debugger, a click in the gutter sets a breakpoint. */
static void draw_gutter(painter *out, scene *view, rect area, int rank,
                        const skulk_skill_status *status) {
    bool hovered = widget_target(
        out, &view->mouse, (region){.area = area, .on_click = ACTION_PAUSE_ON}, status->skill);
    bool set = strcmp(view->test->pause_on, status->skill) == 0;
    point at = {area.x + 7, rect_centre(area).y};
    point arrow[] = {{at.x - 3, at.y - 5}, {at.x + 5, at.y}, {at.x - 3, at.y + 5}};
    char number[16];
    snprintf(number, sizeof number, "%d", rank);
    if (set || hovered)
        paint_disc(out, at, 5, color_faded(INK_RED, set ? 1 : 0.45F));
    else if (status->running)
        paint_convex(out, arrow, COUNT_OF(arrow), INK_GREEN);
    else
        text_centred(out, (rect){area.x - 3, area.y, 20, area.h},
                     (lettering){FONT_SMALL, INK_FAINT}, number);
}

/* The reason goes beside the name, so that a long list still fits a window. True if it is the
 * running one. */
static bool draw_skill(painter *out, rect *column, const inspection *subject, int index,
                       float name_width) {
    pointer *mouse = &subject->view->mouse;
    skulk_skill_status status = {.size = sizeof status};
    skulk_agent_skill(subject->world, subject->body.agent, index, &status);
    rect line = {column->x, column->y, column->w, text_line_height(FONT_SMALL) + 4}, row = line;
    if (status.running)
        paint_round_box(out, (rect){row.x - 6, row.y, row.w + 12, row.h}, 5, INK_RAISED);
    draw_gutter(out, subject->view, cut_left(&row, GUTTER), index + 1, &status);
    text_left(out, cut_left(&row, name_width),
              (lettering){status.running ? FONT_STRONG : FONT_BODY, INK_TEXT}, status.skill);
    const char *state = subject->body.state.state ? subject->body.state.state : "running";
    bool fresh = *status.reason && !status.outdated;
    lettering style = {FONT_SMALL, status.running ? INK_GREEN : fresh ? INK_SOFT : INK_FAINT};
    const char *reason =
        *status.reason || !subject->body.state.alive ? status.reason : "not known until it thinks";
    float height =
        text_wrapped(out, (point){row.x, row.y + 2}, row.w, style, status.running ? state : reason);
    cut_top(column, fmaxf(height + 4, row.h));
    if (status.running || !mouse->present || !rect_holds(line, mouse->at)) return status.running;
    rect place = cut_right(&line, FORCE_WIDTH);
    widget_tab(out, mouse, (region){.area = place}, "Force", false);
    widget_target(out, mouse, (region){.area = place, .on_click = ACTION_FORCE}, status.skill);
    return false;
}

typedef struct running_row {
    int rank; /* from 1; 0 if no skill is running */
    float top, bottom;
} running_row;

static running_row draw_skills(painter *out, rect *column, const inspection *subject) {
    skulk_agent agent = subject->body.agent;
    float widest = 0;
    int count = 0;
    bool outdated = false;
    for (skulk_skill_status each = {.size = sizeof each};
         skulk_agent_skill(subject->world, agent, count, &each); count++) {
        widest = fmaxf(widest, text_width(out, each.running ? FONT_STRONG : FONT_BODY, each.skill));
        outdated |= each.outdated;
    }
    column->y -= GAP;
    float name_width = fminf(fmaxf(ceilf(widest) + GAP, 100), column->w * 0.45F);
    running_row running = {0};
    for (int i = 0; i < count; i++) {
        float top = column->y;
        if (draw_skill(out, column, subject, i, name_width))
            running = (running_row){i + 1, top, column->y};
    }
    if (outdated) {
        cut_top(column, GAP);
        widget_paragraph(out, column, (lettering){FONT_SMALL, INK_YELLOW},
                         "The dim reasons are from before the latest change. Play on, or step, "
                         "for new ones.");
    }
    return running;
}

void skills_page(painter *out, rect *column, const void *what) {
    const inspection *subject = what;
    draw_skills(out, column, subject);
    widget_heading(out, column, "how it stands");
    draw_facts(out, column, subject->view, &subject->body);
}

/* It goes on doing so, since the reasons come after the click and push the rows down. */
void keep_running_skill_in_view(painter *out, const inspection *subject) {
    inspector_place *place = &subject->view->place;
    const pointer *mouse = &subject->view->mouse;
    if (place->by_hand) return;
    painter silent = *out;
    silent.muted = true;
    rect column = {0, PADDING, subject->area.w - 2 * PADDING, INFINITY};
    running_row running = draw_skills(&silent, &column, subject);
    /* Going after another skill would pull away the row that is about to be clicked. */
    bool pointed_at = mouse->present && rect_holds(subject->area, mouse->at);
    if (!running.rank || (pointed_at && place->kept && place->kept != running.rank)) return;
    place->kept = running.rank;
    float least = running.bottom + ROW - subject->area.h, most = running.top - ROW;
    place->scroll = fminf(fmaxf(place->scroll, least), most);
}
