/* The editor's side panel: what the tool can choose from, and the fields of what it works on. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

static const char *const KIND_WORDS[SKULK_CELL_KINDS] = {
    "floor", "wall", "low cover", "window", "grass", "door", "open door", "open air", "slope"};

static float row_height(void) {
    return text_line_height(FONT_SMALL) + GAP + 2;
}

static void draw_chip(scene *view, painter *out, rect area, gesture asked, bool chosen) {
    widget_tab(out, &view->mouse,
               (region){area, asked.does, .low = asked.value, .high = asked.value}, asked.subject,
               chosen);
}

static void lay_out_note(painter *out, rect *column, const char *text) {
    widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT}, text);
}

static void lay_out_choices(scene *view, painter *out, rect *column) {
    const editor *edit = &view->edit;
    bool are_shapes = edit->tool == TOOL_PAINT || edit->tool == TOOL_GROUP;
    rect row = {0};
    const char *offered;
    for (int i = 0; (offered = editor_choice(edit, edit->tool, i)); i++) {
        if (i == 0) widget_heading(out, column, are_shapes ? "SHAPE" : "KIND");
        float width = ceilf(text_width(out, FONT_SMALL, offered)) + 3 * GAP;
        if (row.w < width) row = cut_top(column, row_height());
        draw_chip(view, out, cut_left(&row, width), (gesture){ACTION_CHOOSE, offered, i, false},
                  i == edit->choices[edit->tool]);
    }
}

/* With a button that deletes it, if `deletion` is not NULL. */
static void lay_out_subject(scene *view, painter *out, rect *column, int subject, const char *title,
                            const char *deletion) {
    rect heading = *column;
    if (deletion) {
        float width = ceilf(text_width(out, FONT_SMALL, deletion)) + 2 * GAP;
        rect button_area = cut_right(&heading, width);
        cut_right(&heading, GAP);
        draw_chip(view, out, (rect){button_area.x, button_area.y + GAP, width, ROW},
                  (gesture){ACTION_DELETE_SUBJECT, deletion, subject, false}, false);
    }
    widget_heading(out, &heading, title);
    cut_top(column, heading.y - column->y + 2);
    form_lay_out(view, out, column, subject);
}

/* ---- Painting ---- */

/* Two cells, drawn as the stage draws them. */
static void draw_swatch(painter *out, rect area, skulk_map map, char symbol) {
    const uint8_t cells[] = {(uint8_t)symbol, (uint8_t)symbol};
    camera eye = {.frame = area, .zoom = area.h, .shift = {area.x, area.y}};
    map.width = 2;
    map.cell_size = map.height = 1;
    map.cells = cells;
    map.heights = NULL;
    map.has_height = map.sculpted = false;
    terrain_draw_ground(out, &eye, &map, (relief){0, 0});
    terrain_draw_obstacles(out, &eye, &map);
}

static void draw_brush(scene *view, painter *out, rect area, const skulk_map *map, char symbol) {
    region claimed = {area, ACTION_BRUSH, .low = symbol, .high = symbol};
    bool hovered = widget_target(out, &view->mouse, claimed, "");
    bool chosen = symbol == editor_brush(&view->edit);
    rect face = rect_inset(area, 1.5F);
    paint_round_box(out, face, 5, chosen ? INK_BLUE : hovered ? INK_RULE : INK_RAISED);
    face = rect_inset(face, 3);
    draw_swatch(out, cut_left(&face, 2 * face.h), *map, symbol);
    text_centred(out, cut_left(&face, face.h),
                 (lettering){FONT_CODE_STRONG, chosen ? INK_VOID : INK_TEXT},
                 (char[]){symbol, '\0'});
    text_left(out, face, (lettering){FONT_SMALL, chosen ? INK_VOID : INK_SOFT},
              KIND_WORDS[map->kinds[(uint8_t)symbol]]);
}

static void lay_out_brushes(scene *view, painter *out, rect *column) {
    static const char *const NEW[][2] = {
        {"Floor", "."}, {"Wall", "#"}, {"Cover", "="}, {"Lock", "+"}};
    skulk_map map;
    rect row = {0};
    brushes all = editor_brushes(&view->edit);
    skulk_world_storey(view->test->world, view->storeys.shown, &map);
    widget_heading(out, column, "BRUSH");
    for (int i = 0; all.symbols[i]; i++) {
        if (i % 2 == 0) row = cut_top(column, row_height() + 2);
        draw_brush(view, out, cut_left(&row, floorf(column->w / 2)), &map, all.symbols[i]);
    }
    cut_top(column, GAP / 2.0F);
    row = cut_top(column, row_height());
    widget_words(out, &row, (lettering){FONT_SMALL, INK_SOFT}, "New");
    for (int i = 0; i < COUNT_OF(NEW); i++)
        draw_chip(view, out, cut_left(&row, row.w / (float)(COUNT_OF(NEW) - i)),
                  (gesture){ACTION_ADD_CHARACTER, NEW[i][0], *NEW[i][1], false}, false);
    if (editor_subject(view, 0).kind) lay_out_subject(view, out, column, 0, "CHARACTER", "Delete");
}

/* ---- The level ---- */

static void lay_out_size(scene *view, painter *out, rect *column) {
    static const char *const SIDES[SKULK_SIDES] = {"left", "top", "right", "bottom"};
    static const char *const STEPS[] = {"-5", "-1", "+1", "+5"};
    char title[64];
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    snprintf(title, sizeof title, "SIZE: %d BY %d CELLS", map.width, map.height);
    widget_heading(out, column, title);
    for (int side = 0; side < SKULK_SIDES; side++) {
        rect row = cut_top(column, row_height());
        text_left(out, cut_left(&row, roundf(row.w * 0.38F)), (lettering){FONT_SMALL, INK_SOFT},
                  SIDES[side]);
        for (int i = 0; i < COUNT_OF(STEPS); i++)
            draw_chip(view, out, cut_left(&row, row.w / (float)(COUNT_OF(STEPS) - i)),
                      (gesture){ACTION_GROW, STEPS[i], side, false}, false);
    }
}

static void lay_out_level(scene *view, painter *out, rect *column) {
    const skulk_draft_field *fields;
    char title[32];
    snprintf(title, sizeof title, "STOREY %d", view->storeys.shown + 1);
    lay_out_size(view, out, column);
    lay_out_subject(view, out, column, 0, "LEVEL", NULL);
    if (form_fields(view, 1, &fields) > 0)
        lay_out_subject(view, out, column, 1, title, view->storeys.count > 1 ? "Delete" : NULL);
    cut_top(column, GAP);
    draw_chip(view, out, cut_top(column, row_height()),
              (gesture){ACTION_ADD_STOREY, "Add a storey on top", 0, false}, false);
}

/* ---- The whole ---- */

static void lay_out_selection(scene *view, painter *out, rect *column) {
    const skulk_piece *piece = editor_piece(&view->edit, view->edit.selected);
    char title[32];
    if (!piece) {
        widget_heading(out, column, "SELECTION");
        lay_out_note(out, column, "Nothing is selected. A group is picked by its edge.");
        return;
    }
    SDL_strlcpy(title, skulk_piece_describe(piece->id.kind).word, sizeof title);
    if (piece->id.kind == SKULK_PIECE_WAYPOINT)
        snprintf(title, sizeof title, "path, and waypoint %d", piece->id.stop + 1);
    bool is_polygon = piece->is_polygon;
    lay_out_subject(view, out, column, 0, SDL_strupr(title), "Delete");
    cut_top(column, GAP);
    if (is_polygon)
        lay_out_note(out, column,
                     "Drag the middle of an edge to add a corner. Click a corner and press Del to "
                     "take it out.");
}

static void lay_out_panel(painter *out, rect *column, const void *subject) {
    scene *view = *(scene *const *)subject;
    column->y -= PADDING;
    lay_out_choices(view, out, column);
    if (view->edit.tool == TOOL_PAINT)
        lay_out_brushes(view, out, column);
    else if (view->edit.tool == TOOL_LEVEL)
        lay_out_level(view, out, column);
    else
        lay_out_selection(view, out, column);
}

void draw_editor_panel(scene *view, painter *out, rect *room) {
    float wanted = roundf(40 * text_width(out, FONT_CODE, "0"));
    rect panel = cut_right(room, fminf(wanted, roundf(room->w * 0.4F)));
    paint_box(out, panel, INK_PANEL);
    paint_box(out, cut_left(&panel, 1), INK_RULE);
    view->edit.panel = panel;
    widget_page(out, &view->mouse, (region){.area = panel, .scroll = &view->edit.scroll},
                (content){lay_out_panel, (const void *)&view});
}
