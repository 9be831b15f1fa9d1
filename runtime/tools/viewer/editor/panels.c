/* The editor's bars, its side panel, and the question that it asks before quitting. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

static const float TOOL_BAR_HEIGHT = 32, HINT_HEIGHT = 28, PANEL_WIDTH = 250, KEY_WIDTH = 76;

static void button_at(scene *view, painter *out, rect (*cut)(rect *, float), rect *row,
                      button what) {
    widget_button(out, &view->mouse, cut(row, widget_button_width(out, what)), what);
}

static void draw_title_bar(scene *view, painter *out, rect bar) {
    rect row = draw_bar(view, out, bar, bar.y + bar.h - 1);
    skulk_draft draft = editor_draft(&view->edit);
    const button buttons[] = {
        {"Help", ACTION_HELP, view->help_open},     {"Play", ACTION_EDIT, false},
        {"Save", ACTION_SAVE_LEVEL, draft.unsaved}, {"Redo", ACTION_REDO, draft.can_redo},
        {"Undo", ACTION_UNDO, draft.can_undo},      {"Add a storey", ACTION_ADD_STOREY, false}};
    for (int i = 0; i < (is_roomy(out) ? COUNT_OF(buttons) : 3); i++)
        button_at(view, out, cut_right, &row, buttons[i]);
    const char *slash = strrchr(draft.path, '/');
    widget_words(out, &row, (lettering){FONT_STRONG, INK_YELLOW}, "Editing");
    widget_words(out, &row, (lettering){FONT_STRONG, INK_TEXT}, slash ? slash + 1 : draft.path);
    if (draft.unsaved) widget_words(out, &row, (lettering){FONT_BODY, INK_ORANGE}, "unsaved");
}

static void draw_tool_bar(scene *view, painter *out, rect bar) {
    rect row = draw_bar(view, out, bar, bar.y + bar.h - 1);
    for (tool each = 0; tool_describe(each).word; each++) {
        char title[32];
        SDL_strlcpy(title, tool_describe(each).word, sizeof title);
        title[0] = (char)SDL_toupper(title[0]);
        button_at(view, out, cut_left, &row,
                  (button){title, ACTION_TOOL + each, each == view->edit.tool});
    }
}

static void draw_hint_bar(scene *view, painter *out, rect bar) {
    rect row = draw_bar(view, out, bar, bar.y);
    char place[64];
    skulk_point at = editor_snapped(view, view->edit.tool == TOOL_GROUP);
    snprintf(place, sizeof place, "%g, %g", at.x, at.y);
    double z = storeys_place(view, at).z;
    if (!isnan(z)) snprintf(place, sizeof place, "%g, %g, %g", at.x, at.y, z);
    text_right(out, cut_right(&row, isnan(z) ? 130 : 190), (lettering){FONT_CODE, INK_FAINT},
               place);
    text_left(out, row, (lettering){FONT_BODY, INK_SOFT}, tool_describe(view->edit.tool).hint);
}

static void lay_out_choices(scene *view, painter *out, rect *column) {
    const editor *edit = &view->edit;
    rect row = {0};
    const char *choice;
    for (int i = 0; (choice = editor_choice(edit, edit->tool, i)); i++) {
        if (i == 0) widget_heading(out, column, edit->tool == TOOL_PAINT ? "BRUSH" : "KIND");
        if (i % 2 == 0) row = cut_top(column, ROW + 3);
        widget_tab(out, &view->mouse,
                   (region){cut_left(&row, column->w / 2), ACTION_CHOOSE, .low = i, .high = i},
                   choice, i == edit->choices[edit->tool]);
    }
}

static void lay_out_key(scene *view, painter *out, rect *column, const char *key, const char *lua) {
    char line[sizeof(((region *)0)->subject)];
    int size = snprintf(line, sizeof line, "%s = %s", key, lua);
    if (size >= (int)sizeof line || strchr(lua, '\n')) snprintf(line, sizeof line, "%s = ", key);
    rect row = cut_top(column, ROW);
    if (widget_target(out, &view->mouse, (region){.area = row, .on_click = ACTION_SET_KEY}, line))
        paint_round_box(out, rect_inset(row, -1), 4, INK_RAISED);
    text_left(out, cut_left(&row, KEY_WIDTH), (lettering){FONT_SMALL, INK_SOFT}, key);
    text_left(out, row, (lettering){FONT_CODE, INK_TEXT}, lua);
}

static void lay_out_help(painter *out, rect *column, skulk_piece_kind kind) {
    char keys[256] = "", help[320];
    for (int i = 0; skulk_piece_key(kind, i); i++) {
        SDL_strlcat(keys, i > 0 ? ", " : "", sizeof keys);
        SDL_strlcat(keys, skulk_piece_key(kind, i), sizeof keys);
    }
    snprintf(help, sizeof help, "Click a row, or press %s, to set a key: %s.",
             keys_cap(ACTION_SET_KEY),
             kind == SKULK_PIECE_WAYPOINT ? "wait, facing; and its path's name and loop" : keys);
    widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT}, help);
}

static void lay_out_selection(scene *view, painter *out, rect *column, const skulk_piece *piece) {
    const skulk_row *rows = NULL;
    int count;
    char heading[32] = "waypoint";
    if (piece->id.kind != SKULK_PIECE_WAYPOINT)
        SDL_strlcpy(heading, skulk_piece_describe(piece->id.kind).word, sizeof heading);
    widget_heading(out, column, SDL_strupr(heading));
    if (piece->id.kind <= SKULK_PIECE_WAYPOINT)
        lay_out_key(view, out, column, "name", piece->title);
    skulk_draft_explain(view->test->world, piece->id, &rows, &count);
    for (int i = 0; i < count; i++)
        lay_out_key(view, out, column, rows[i].key, rows[i].text);
    cut_top(column, GAP);
    lay_out_help(out, column, piece->id.kind);
}

static void lay_out_panel(painter *out, rect *column, const void *subject) {
    scene *view = *(scene *const *)subject;
    const skulk_piece *selected = editor_piece(&view->edit, view->edit.selected);
    column->y -= PADDING;
    lay_out_choices(view, out, column);
    if (selected) {
        lay_out_selection(view, out, column, selected);
        return;
    }
    widget_heading(out, column, "SELECTION");
    widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT},
                     "Nothing is selected. A group is picked by its edge.");
}

void draw_editor(scene *view, painter *out, rect *room) {
    draw_title_bar(view, out, cut_top(room, BAR_HEIGHT));
    draw_tool_bar(view, out, cut_top(room, TOOL_BAR_HEIGHT));
    draw_hint_bar(view, out, cut_bottom(room, HINT_HEIGHT));
    rect panel = cut_right(room, fminf(PANEL_WIDTH, roundf(room->w * 0.35F)));
    paint_box(out, panel, INK_PANEL);
    paint_box(out, cut_left(&panel, 1), INK_RULE);
    widget_page(out, &view->mouse, (region){.area = panel, .scroll = &view->edit.scroll},
                (content){lay_out_panel, (const void *)&view});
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
