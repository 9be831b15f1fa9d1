/* The panel about the selected agent: its name, what it is doing and noticing, a row of tabs, and
 * one of the pages. In its place there can be the list of agents, or the level's script. */
#include "tools/viewer/inspector/pages.h"
#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COSTS = 256 };

static int dearest_first(const void *a, const void *b) {
    double one = ((const skulk_script_cost *)a)->seconds,
           other = ((const skulk_script_cost *)b)->seconds;
    return (one < other) - (one > other);
}

static void draw_columns(painter *out, rect *row, color ink, const char *const texts[3]) {
    text_right(out, cut_right(row, 58), (lettering){FONT_SMALL, ink}, texts[2]);
    text_right(out, cut_right(row, 54), (lettering){FONT_SMALL, ink}, texts[1]);
    text_left(out, cut_left(row, 124), (lettering){FONT_SMALL, ink}, texts[0]);
}

static void cost_page(painter *out, rect *column, const void *what) {
    const inspection *subject = what;
    skulk_script_cost costs[MOST_COSTS];
    int count = 0;
    skulk_script_cost listed = {.size = sizeof listed};
    for (int i = 0; count < MOST_COSTS && skulk_world_script_cost(subject->world, i, &listed); i++)
        if (listed.calls > 0) costs[count++] = listed;
    qsort(costs, (size_t)count, sizeof *costs, dearest_first);

    widget_paragraph(
        out, column, (lettering){FONT_SMALL, INK_FAINT},
        "Time in each skill's callbacks and the queries that they make, for all agents, "
        "since this page was opened.");
    cut_top(column, GAP);
    rect row = cut_top(column, ROW);
    draw_columns(out, &row, INK_SOFT, (const char *[]){"skill", "ms", "µs a call"});
    for (const skulk_script_cost *each = costs; each < costs + count; each++) {
        char total[32], call[32];
        snprintf(total, sizeof total, "%.1f", each->seconds * 1e3);
        snprintf(call, sizeof call, "%.1f", each->seconds * 1e6 / each->calls);
        row = cut_top(column, ROW - 3);
        draw_columns(out, &row, INK_TEXT, (const char *[]){each->script, total, call});
        if (costs->seconds > 0) widget_meter(out, row, each->seconds / costs->seconds, INK_BLUE);
    }
}

static const float NAME_WIDTH = 124, INDENT = 12, FACT_ROW = 19;

static void draw_row(painter *out, rect *column, const skulk_row *fact, bool wrapped) {
    rect row = {column->x, column->y, column->w, FACT_ROW};
    float height = FACT_ROW, indent = fminf(INDENT * (float)fact->depth, NAME_WIDTH / 2);
    if (wrapped || (row.y > -FACT_ROW && row.y < out->height)) {
        lettering key = {FONT_SMALL, fact->depth ? INK_SOFT : INK_TEXT};
        lettering text = {FONT_SMALL, fact->failed ? INK_ORANGE
                                      : *fact->key ? INK_TEXT
                                                   : INK_FAINT};
        cut_left(&row, indent);
        if (*fact->key) text_left(out, cut_left(&row, NAME_WIDTH - indent), key, fact->key);
        if (fact->share >= 0 && !fact->failed)
            widget_meter(out, cut_right(&row, row.w - 48), fact->share,
                         fact->depth ? INK_FAINT : style_ink(SKULK_STYLE_CANDIDATE, fact->share));
        if (wrapped)
            height = fmaxf(
                text_wrapped(out, (point){row.x, row.y + 2}, row.w, text, fact->text) + 4, height);
        else
            text_left(out, row, text, fact->text);
    }
    cut_top(column, height);
}

static void level_page(painter *out, rect *column, const void *what) {
    const inspection *subject = what;
    skulk_row row = {.size = sizeof row};
    int count;
    skulk_world_explain(subject->world, &count);
    column->y -= PADDING;
    for (int i = 0; i < count && skulk_world_row(subject->world, i, &row); i++) {
        if (row.text)
            draw_row(out, column, &row, true);
        else
            widget_heading(out, column, row.key);
    }
    skulk_param_group group = {.size = sizeof group};
    for (int i = 0; skulk_agent_param_group(subject->world, (skulk_agent){0}, i, &group); i++)
        draw_params(out, column, subject, group.name);
    draw_save_tuning(out, column, subject->view);
}

static void draw_rows(painter *out, rect *column, const inspection *subject, skulk_topic topic) {
    skulk_row row = {.size = sizeof row};
    int count;
    skulk_agent_explain(subject->world, subject->body.agent, topic, &count);
    column->y -= PADDING;
    for (int i = 0; i < count && skulk_world_row(subject->world, i, &row); i++) {
        if (topic == SKULK_TOPIC_POSTS && i > 1 && row.depth == 0) cut_top(column, GAP);
        if (row.text)
            draw_row(out, column, &row, topic == SKULK_TOPIC_SENSES);
        else
            widget_heading(out, column, row.key);
    }
}

static void data_page(painter *out, rect *column, const void *what) {
    draw_rows(out, column, what, SKULK_TOPIC_DATA);
}

static void senses_page(painter *out, rect *column, const void *what) {
    draw_rows(out, column, what, SKULK_TOPIC_SENSES);
}

static void posts_page(painter *out, rect *column, const void *what) {
    draw_rows(out, column, what, SKULK_TOPIC_POSTS);
}

static const float WIDTH = 384, KEY_WIDTH = 54, NOW_ROW = 17;

static const struct {
    const char *title;
    void (*lay_out)(painter *out, rect *column, const void *subject);
} TABS[PAGES] = {{"Skills", skills_page}, {"States", states_page}, {"Data", data_page},
                 {"Senses", senses_page}, {"Posts", posts_page},   {"Params", params_page},
                 {"Cost", cost_page}};

/* The ways to the other things that the panel can show, and out of it. */
static void draw_switches(scene *view, painter *out, rect *row) {
    pointer *mouse = &view->mouse;
    widget_tab(out, mouse, (region){.area = cut_right(row, 24), .on_click = ACTION_DISMISS}, "×",
               false);
    if (row->w < 220) return; /* the menu has them too */
    widget_tab(out, mouse, (region){.area = cut_right(row, 46), .on_click = ACTION_SHOW_LEVEL},
               "Level", view->overview == OVERVIEW_LEVEL);
    widget_tab(out, mouse, (region){.area = cut_right(row, 54), .on_click = ACTION_SHOW_AGENTS},
               "Agents", view->overview == OVERVIEW_AGENTS);
    cut_right(row, GAP);
}

static void draw_title(painter *out, rect row, figure body) {
    body.at = rect_centre(cut_left(&row, 24));
    body.radius = 8;
    body.equipment = (skulk_equipment){0};
    figure_draw(out, &body);
    cut_left(&row, GAP);
    widget_words(out, &row, (lettering){FONT_TITLE, INK_TEXT}, body.state.name);
    if (strcmp(body.state.name, body.state.archetype) != 0)
        text_left(out, row, (lettering){FONT_SMALL, INK_SOFT}, body.state.archetype);
}

static void draw_overview_title(const scene *view, painter *out, rect row) {
    char text[160];
    if (view->overview == OVERVIEW_LEVEL) {
        skulk_param_group first = {.size = sizeof first};
        bool scripted = skulk_agent_param_group(view->test->world, (skulk_agent){0}, 0, &first) &&
                        first.kind == SKULK_PARAM_GROUP_LEVEL_SCRIPT;
        snprintf(text, sizeof text, "%s",
                 scripted ? strchr(first.name, '/') + 1 : "No level script");
    } else {
        skulk_point min = {-INFINITY, -INFINITY}, max = {INFINITY, INFINITY};
        int count = skulk_world_count_agents(view->test->world, min, max, INT32_MAX);
        snprintf(text, sizeof text, "%d agent%s", count, count == 1 ? "" : "s");
    }
    text_left(out, row, (lettering){FONT_TITLE, INK_TEXT}, text);
}

/* It has two lines. Where it is too long for them, the innermost states are left out. */
static void draw_doing(painter *out, rect *column, const skulk_row *doing, const figure *body) {
    rect area = cut_top(column, 2 * text_line_height(FONT_SMALL) + 3);
    rect key = cut_left(&area, KEY_WIDTH);
    text_left(out, cut_top(&key, NOW_ROW), (lettering){FONT_SMALL, INK_SOFT}, doing->key);
    area.y += 1;
    area.h -= 3;
    paint_clip(out, &area);
    text_wrapped(out, (point){area.x, area.y}, area.w, (lettering){FONT_SMALL, INK_GREEN},
                 !body->state.alive ? figure_fate(body)
                 : *doing->text     ? doing->text
                                    : "nothing");
    paint_clip(out, NULL);
}

/* It is above every page, and always as tall, so that nothing moves as the agent acts. */
static void draw_now(painter *out, rect *column, const inspection *subject) {
    skulk_row each = {.size = sizeof each};
    int count;
    skulk_agent_explain(subject->world, subject->body.agent, SKULK_TOPIC_NOW, &count);
    if (count > 0 && skulk_world_row(subject->world, 0, &each))
        draw_doing(out, column, &each, &subject->body);
    for (int i = 1; i < count && skulk_world_row(subject->world, i, &each); i++) {
        rect row = cut_top(column, NOW_ROW);
        text_left(out, cut_left(&row, KEY_WIDTH), (lettering){FONT_SMALL, INK_SOFT}, each.key);
        if (each.share >= 0) {
            char number[16];
            snprintf(number, sizeof number, "%.0f%%", floor(100 * each.share));
            widget_meter(out, cut_right(&row, 32), each.share, awareness_ink(each.share));
            text_centred(out, cut_right(&row, 42), (lettering){FONT_SMALL, INK_TEXT}, number);
        }
        lettering style = {FONT_SMALL, !*each.text || each.failed ? INK_FAINT : INK_TEXT};
        text_left(out, row, style, *each.text ? each.text : "–");
    }
}

static void draw_tabs(scene *view, painter *out, rect row) {
    float width = row.w / PAGES;
    for (inspector_page page = 0; page < PAGES; page++)
        widget_tab(out, &view->mouse,
                   (region){cut_left(&row, width), ACTION_SHOW_PAGE, .low = page, .high = page},
                   TABS[page].title, page == view->page);
}

/* Cuts what it takes off the top of the panel. */
static void draw_head(painter *out, rect *panel, const inspection *subject) {
    scene *view = subject->view;
    rect column = {panel->x + PADDING, panel->y + 4, panel->w - 2 * PADDING, panel->h};
    rect title = cut_top(&column, 32);
    if (view->live) draw_switches(view, out, &title);
    if (view->overview) {
        draw_overview_title(view, out, title);
    } else {
        draw_title(out, title, subject->body);
        /* A small window keeps its room for the page. */
        if (panel->h > 260) draw_now(out, &column, subject);
        cut_top(&column, 3);
        draw_tabs(view, out, cut_top(&column, 26));
    }
    cut_top(panel, column.y + 4 - panel->y);
    paint_box(out, cut_top(panel, 1), INK_RAISED);
}

void draw_inspector(scene *view, painter *out, rect *room) {
    inspection subject = {view, .world = view->test->world};
    if (!subject.world || (!view->overview && !scene_figure(view, view->selected, &subject.body)))
        return;
    skulk_agent_get_equipment(subject.world, subject.body.agent, &subject.body.equipment);
    rect panel = cut_right(room, fminf(WIDTH, roundf(room->w * 0.42F)));
    paint_box(out, panel, INK_PANEL);
    pointer_claim(&view->mouse, (region){.area = panel});
    paint_box(out, cut_left(&panel, 1), INK_RULE);
    draw_head(out, &panel, &subject);
    subject.area = panel;
    if (!view->overview && view->page == PAGE_SKILLS) keep_running_skill_in_view(out, &subject);
    content shown = {view->overview == OVERVIEW_AGENTS  ? agents_page
                     : view->overview == OVERVIEW_LEVEL ? level_page
                                                        : TABS[view->page].lay_out,
                     &subject};
    widget_page(out, &view->mouse, (region){.area = panel, .scroll = &view->place.scroll}, shown);
}
