/* The editor's bars, and the question that it asks before quitting. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

static void button_at(scene *view, painter *out, rect (*cut)(rect *, float), rect *row,
                      button what) {
    widget_button(out, &view->mouse, cut(row, widget_button_width(out, what)), what);
}

static void draw_title_bar(scene *view, painter *out, rect bar) {
    rect row = draw_bar(view, out, bar, bar.y + bar.h - 1);
    skulk_draft draft = editor_draft(&view->edit);
    draw_menus(view, out, &row);
    const button buttons[] = {
        {"Help", ACTION_HELP, view->help_open},     {"Play", ACTION_EDIT, false},
        {"Save", ACTION_SAVE_LEVEL, draft.unsaved}, {"Redo", ACTION_REDO, draft.can_redo},
        {"Undo", ACTION_UNDO, draft.can_undo},      {"Add a storey", ACTION_ADD_STOREY, false}};
    for (int i = 0; i < (is_roomy(out) ? COUNT_OF(buttons) : 2); i++)
        button_at(view, out, cut_right, &row, buttons[i]);
    widget_words(out, &row, (lettering){FONT_STRONG, INK_YELLOW}, "Editing");
    widget_words(out, &row, (lettering){FONT_STRONG, INK_TEXT}, skulk_path_leaf(draft.path));
    if (draft.unsaved) widget_words(out, &row, (lettering){FONT_BODY, INK_ORANGE}, "unsaved");
}

/* In a narrow window the tools take several. */
static void draw_tool_bars(scene *view, painter *out, rect *room) {
    rect row = {0};
    for (tool each = 0; each < MOST_TOOLS; each++) {
        char title[32];
        if (!tool_describe(each).word) continue;
        SDL_strlcpy(title, tool_describe(each).word, sizeof title);
        title[0] = (char)SDL_toupper(title[0]);
        button what = {title, ACTION_TOOL + each, each == view->edit.tool};
        if (row.w < widget_button_width(out, what)) {
            rect bar = cut_top(room, text_line_height(FONT_SMALL) + 2 * GAP);
            row = draw_bar(view, out, bar, bar.y + bar.h - 1);
        }
        button_at(view, out, cut_left, &row, what);
    }
}

static void draw_hint_bar(scene *view, painter *out, rect bar) {
    rect row = draw_bar(view, out, bar, bar.y);
    char place[64];
    skulk_point at = editor_snapped(view, view->edit.tool == TOOL_GROUP);
    snprintf(place, sizeof place, "%g, %g", at.x, at.y);
    double z = storeys_place(view, at).z;
    if (!isnan(z)) snprintf(place, sizeof place, "%g, %g, %g", at.x, at.y, z);
    text_right(out, cut_right(&row, text_width(out, FONT_CODE, place) + 2 * GAP),
               (lettering){FONT_CODE, INK_FAINT}, place);
    text_left(out, row, (lettering){FONT_BODY, INK_SOFT}, editor_hint(&view->edit));
}

void draw_editor(scene *view, painter *out, rect *room) {
    draw_title_bar(view, out, cut_top(room, BAR_HEIGHT));
    draw_tool_bars(view, out, room);
    draw_hint_bar(view, out, cut_bottom(room, text_line_height(FONT_BODY) + GAP + 2));
    draw_editor_panel(view, out, room);
}

void draw_quit_question(scene *view, painter *out) {
    rect window = {0, 0, out->width, out->height};
    paint_box(out, window, color_faded(INK_VOID, 0.7F));
    pointer_claim(&view->mouse, (region){.area = window});
    rect card = centred_in(window, fminf(440, window.w), 124), column = rect_inset(card, PADDING);
    widget_card(out, card, INK_PANEL);
    text_left(out, cut_top(&column, 30), (lettering){FONT_TITLE, INK_TEXT},
              "Save before quitting?");
    text_left(out, cut_top(&column, ROW), (lettering){FONT_BODY, INK_SOFT},
              editor_draft(&view->edit).path);
    rect row = cut_bottom(&column, 28);
    button_at(view, out, cut_right, &row, (button){"Save and quit", ACTION_SAVE_AND_QUIT, true});
    button_at(view, out, cut_right, &row,
              (button){"Discard the edits", ACTION_DISCARD_AND_QUIT, false});
    button_at(view, out, cut_right, &row, (button){"Keep editing", ACTION_DISMISS, false});
}
