/* How fields look: a row for each, and under the open one its choices and its error. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/viewer/scene.h"
#include "tools/viewer/ui/palette.h"

enum { MOST_CHOICES_SHOWN = 30 };

static const char *const FORM_HELP[] = {[SKULK_FORM_DATA] =
                                            "A number, true, false, text, or a table in braces.",
                                        [SKULK_FORM_COLOR] = "A colour, such as #e0606e.",
                                        [SKULK_FORM_SWITCH] = "true or false.",
                                        [SKULK_FORM_NAMES] = "Names, with commas between.",
                                        [SKULK_FORM_TABLE] = "Type key = value to add an entry.",
                                        [SKULK_FORM_RECORD] = NULL};

static float row_height(void) {
    return text_line_height(FONT_CODE) + 6;
}

static color color_of(const char *text) {
    return chosen_ink((int)strtol(text, NULL, 16), INK_VOID);
}

static void draw_switch(painter *out, rect face, const skulk_draft_field *field, bool hovered) {
    const char *now = field->text ? field->text : field->usual ? field->usual : "false";
    rect tick = rect_inset(cut_left(&face, face.h), 3);
    paint_round_box(out, tick, 3, hovered ? INK_FAINT : INK_RULE);
    if (strcmp(now, "true") == 0)
        paint_round_box(out, rect_inset(tick, 3), 2, field->text ? INK_BLUE : INK_SOFT);
    cut_left(&face, GAP / 2.0F);
    text_left(out, face, (lettering){FONT_CODE, field->text ? INK_TEXT : INK_FAINT}, now);
}

static void draw_value(painter *out, rect face, const skulk_draft_field *field) {
    char absent[64] = "";
    if (field->unlisted)
        snprintf(absent, sizeof absent, "%d not listed. Add…", field->unlisted);
    else if (field->is_table || field->usual)
        SDL_strlcpy(absent, field->is_table ? "Add…" : field->usual, sizeof absent);
    if (field->form == SKULK_FORM_COLOR && field->text)
        paint_round_box(out, rect_inset(cut_right(&face, face.h), 3), 3, color_of(field->text));
    text_left(out, face, (lettering){FONT_CODE, field->text ? INK_TEXT : INK_FAINT},
              field->text ? field->text : absent);
}

static void draw_cross(scene *view, painter *out, region claimed, const char *path) {
    pen with = {widget_target(out, &view->mouse, claimed, path) ? INK_RED : INK_FAINT, 1.2F, 0};
    point middle = rect_centre(claimed.area);
    for (int slant = 45; slant < 180; slant += 90)
        paint_line(out, point_towards(middle, (float)slant, -5),
                   point_towards(middle, (float)slant, 5), with);
}

static void lay_out_row(scene *view, painter *out, rect row, int subject,
                        const skulk_draft_field *field) {
    form *typing = &view->edit.typing;
    bool open = form_is_at(typing, subject, field->path);
    rect label = cut_left(&row, roundf(row.w * 0.38F)), cross = cut_right(&row, row.h - 4);
    cut_left(&label, (float)(field->depth * GAP));
    text_left(out, label, (lettering){FONT_SMALL, open ? INK_TEXT : INK_SOFT}, field->label);
    if (field->removable)
        draw_cross(view, out, (region){cross, ACTION_CLEAR_FIELD, .low = subject, .high = subject},
                   field->path);
    if (field->form == SKULK_FORM_RECORD) return;
    region claimed = {row, ACTION_OPEN_FIELD, .low = subject, .high = subject};
    bool hovered = widget_target(out, &view->mouse, claimed, field->path);
    rect face = centred_in(row, row.w, row.h - 3);
    if (field->form == SKULK_FORM_SWITCH && !open) {
        draw_switch(out, face, field, hovered);
        return;
    }
    color rim = open      ? (*typing->error.message ? INK_RED : INK_BLUE)
                : hovered ? INK_FAINT
                          : INK_RAISED;
    paint_round_box(out, face, 4, rim);
    paint_round_box(out, rect_inset(face, 1), 3, INK_VOID);
    face = centred_in(face, face.w - GAP - 2, face.h);
    if (open)
        text_box_draw(&typing->box, out, face);
    else
        draw_value(out, face, field);
}

static void lay_out_choices(scene *view, painter *out, rect *column,
                            const skulk_draft_field *field) {
    rect row = {0};
    bool colors = field->form == SKULK_FORM_COLOR;
    for (int i = 0, shown = 0; i < field->choice_count; i++) {
        const char *offered = field->choices[i];
        if (!colors && !form_suggests(&view->edit.typing, field, offered)) continue;
        if (shown++ == MOST_CHOICES_SHOWN) {
            widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT},
                             "Type to see others.");
            return;
        }
        float width = colors ? row_height() : ceilf(text_width(out, FONT_SMALL, offered)) + 2 * GAP;
        if (row.w < width) row = cut_top(column, row_height() + 1);
        region claimed = {cut_left(&row, width), ACTION_SUGGEST, .low = i, .high = i};
        widget_tab(out, &view->mouse, claimed, colors ? "" : offered,
                   field->text && strcmp(field->text, offered) == 0);
        if (colors) paint_round_box(out, rect_inset(claimed.area, 5), 3, color_of(offered));
    }
}

static void lay_out_guidance(scene *view, painter *out, rect *column,
                             const skulk_draft_field *field) {
    const form *typing = &view->edit.typing;
    const char *help = FORM_HELP[field->is_table ? SKULK_FORM_TABLE : field->form];
    char complaint[sizeof typing->error.message + 32];
    snprintf(complaint, sizeof complaint, "%s\n%s gives up.", typing->error.message,
             keys_cap(ACTION_DISMISS));
    if (*typing->error.message)
        widget_paragraph(out, column, (lettering){FONT_SMALL, INK_RED}, complaint);
    else if (help)
        widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT}, help);
    lay_out_choices(view, out, column, field);
    cut_top(column, GAP / 2.0F);
}

/* It takes effect in the next frame. */
static void reveal(editor *edit, float top, float bottom) {
    float below = fmaxf(bottom + GAP - (edit->panel.y + edit->panel.h), 0);
    edit->scroll += fminf(below, top - GAP - edit->panel.y);
    edit->typing.to_reveal = false;
}

void form_lay_out(scene *view, painter *out, rect *column, int subject) {
    const skulk_draft_field *fields;
    for (int i = 0, count = form_fields(view, subject, &fields); i < count; i++) {
        rect row = cut_top(column, row_height());
        lay_out_row(view, out, row, subject, &fields[i]);
        if (!form_is_at(&view->edit.typing, subject, fields[i].path)) continue;
        lay_out_guidance(view, out, column, &fields[i]);
        if (view->edit.typing.to_reveal && !out->muted) reveal(&view->edit, row.y, column->y);
    }
}
