/* The panel about the selected agent: its name, a row of tabs, and one of the pages. */
#include <math.h>

#include "viewer/pages.h"
#include "viewer/palette.h"
#include "viewer/panels.h"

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
