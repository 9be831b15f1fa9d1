/* The panel about the selected agent: its name, a row of tabs, and one of the pages. */
#include "tools/viewer/inspector/pages.h"
#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_COSTS = 256 };

static int dearest_first(const void *a, const void *b) {
    double one = ((const skulk_cost *)a)->seconds, other = ((const skulk_cost *)b)->seconds;
    return (one < other) - (one > other);
}

static void draw_columns(painter *out, rect *row, color ink, const char *const texts[3]) {
    text_right(out, cut_right(row, 58), (lettering){FONT_SMALL, ink}, texts[2]);
    text_right(out, cut_right(row, 54), (lettering){FONT_SMALL, ink}, texts[1]);
    text_left(out, cut_left(row, 124), (lettering){FONT_SMALL, ink}, texts[0]);
}

static void cost_page(painter *out, rect *column, const void *what) {
    const inspection *subject = what;
    skulk_cost costs[MOST_COSTS];
    int count = 0;
    for (int i = 0; count < MOST_COSTS && skulk_world_cost(subject->world, i, &costs[count]); i++)
        count += costs[count].calls > 0;
    qsort(costs, (size_t)count, sizeof *costs, dearest_first);

    widget_paragraph(
        out, column, (lettering){FONT_SMALL, INK_FAINT},
        "Time in each skill's callbacks and the queries that they make, for all agents, "
        "since this page was opened.");
    cut_top(column, GAP);
    rect row = cut_top(column, ROW);
    draw_columns(out, &row, INK_SOFT, (const char *[]){"skill", "ms", "µs a call"});
    for (const skulk_cost *each = costs; each < costs + count; each++) {
        char total[32], call[32];
        snprintf(total, sizeof total, "%.1f", each->seconds * 1e3);
        snprintf(call, sizeof call, "%.1f", each->seconds * 1e6 / each->calls);
        row = cut_top(column, ROW - 3);
        draw_columns(out, &row, INK_TEXT, (const char *[]){each->skill, total, call});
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

static void draw_rows(painter *out, rect *column, const inspection *subject, skulk_topic topic) {
    const skulk_row *rows = NULL;
    int count;
    skulk_agent_explain(subject->world, subject->body.agent, topic, &rows, &count);
    column->y -= PADDING;
    for (int i = 0; i < count; i++) {
        if (topic == SKULK_TOPIC_POSTS && i > 1 && rows[i].depth == 0) cut_top(column, GAP);
        if (rows[i].text)
            draw_row(out, column, &rows[i], topic == SKULK_TOPIC_SENSES);
        else
            widget_heading(out, column, rows[i].key);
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

static const float WIDTH = 384;

static const struct {
    const char *title;
    void (*lay_out)(painter *out, rect *column, const void *subject);
} TABS[PAGES] = {{"Skills", skills_page}, {"States", states_page}, {"Data", data_page},
                 {"Senses", senses_page}, {"Posts", posts_page},   {"Params", params_page},
                 {"Cost", cost_page}};

static void draw_title(painter *out, rect row, figure body) {
    body.at = rect_centre(cut_left(&row, 28));
    body.radius = 8;
    body.state.health = body.state.max_health;
    figure_draw(out, &body);
    cut_left(&row, GAP);
    widget_words(out, &row, (lettering){FONT_TITLE, INK_TEXT}, body.state.name);
    text_right(out, row, (lettering){FONT_SMALL, INK_SOFT}, body.state.archetype);
}

static void draw_tabs(scene *view, painter *out, rect row) {
    float width = row.w / PAGES;
    for (inspector_page page = 0; page < PAGES; page++)
        widget_tab(out, &view->mouse,
                   (region){cut_left(&row, width), ACTION_SHOW_PAGE, .low = page, .high = page},
                   TABS[page].title, page == view->page);
}

void draw_inspector(scene *view, painter *out, rect *room) {
    inspection subject = {view, .world = view->test->world};
    if (!scene_figure(view, view->selected, &subject.body)) return;
    rect panel = cut_right(room, fminf(WIDTH, roundf(room->w * 0.42F)));
    paint_box(out, panel, INK_PANEL);
    pointer_claim(&view->mouse, (region){.area = panel});
    paint_box(out, cut_left(&panel, 1), INK_RULE);
    rect head = rect_inset(cut_top(&panel, 76), GAP);
    cut_left(&head, PADDING - GAP);
    cut_right(&head, PADDING - GAP);
    draw_title(out, cut_top(&head, 34), subject.body);
    draw_tabs(view, out, head);
    paint_box(out, cut_top(&panel, 1), INK_RAISED);
    region page = {.area = panel, .scroll = &view->inspector_scroll};
    widget_page(out, &view->mouse, page, (content){TABS[view->page].lay_out, &subject});
}
