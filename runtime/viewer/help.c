/* The help page: every key, beside a legend. */
#include <math.h>

#include "viewer/palette.h"
#include "viewer/panels.h"

static const float WIDEST = 1220, KEYS_WIDTH = 400, MEANING_WIDTH = 190, PAD_WIDTH = 60,
                   GUTTER = 32;

static void draw_binding(painter *out, rect row, const binding *shown) {
    float keys = 0;
    if (shown->pad.cap)
        text_right(out, cut_right(&row, PAD_WIDTH), (lettering){FONT_SMALL, INK_BLUE},
                   shown->pad.cap);
    const char *caps[MOST_TRIGGERS];
    for (int i = 0; i < MOST_TRIGGERS; i++) {
        caps[i] = keys_trigger_cap(&shown->triggers[i]);
        if (caps[i]) keys += widget_keycap_width(out, caps[i]);
    }
    rect meaning = cut_left(&row, fminf(row.w - keys, MEANING_WIDTH));
    text_left(out, meaning, (lettering){FONT_BODY, INK_TEXT}, shown->meaning);
    for (int i = 0; i < MOST_TRIGGERS; i++)
        if (caps[i]) widget_keycap(out, &row, caps[i]);
}

static void draw_keys(painter *out, rect *column, bool editing) {
    const binding *each = editing ? EDIT_BINDINGS : BINDINGS;
    for (const binding *end = each + (editing ? EDIT_BINDING_COUNT : BINDING_COUNT); each < end;
         each++) {
        if (each->heading) widget_heading(out, column, each->heading);
        draw_binding(out, cut_top(column, ROW - 2), each);
    }
}

static void lay_out(painter *out, rect *page, const void *subject) {
    bool editing = scene_editing(subject);
    cut_left(page, GAP);
    cut_right(page, GAP);
    rect title = cut_top(page, 28);
    text_left(out, title, (lettering){FONT_TITLE, INK_TEXT}, "Keys, gamepad and legend");
    text_right(out, title, (lettering){FONT_SMALL, INK_FAINT}, "Skulk " SKULK_VERSION);
    if (page->w < KEYS_WIDTH + GUTTER + 220) {
        draw_keys(out, page, editing);
        draw_legend(out, page);
        return;
    }
    rect legend = *page, keys = cut_left(&legend, KEYS_WIDTH);
    cut_left(&legend, GUTTER);
    draw_keys(out, &keys, editing);
    draw_legend(out, &legend);
    cut_top(page, fmaxf(keys.y, legend.y) - page->y + GAP);
}

void draw_help(scene *view, painter *out) {
    rect window = {0, 0, out->width, out->height}, room = rect_inset(window, PADDING);
    paint_box(out, window, color_faded(INK_VOID, 0.7F));
    pointer_claim(&view->mouse, (region){window, ACTION_DISMISS, .scroll = &view->help_scroll});

    content shown = {lay_out, view};
    float width = fminf(room.w, WIDEST);
    rect card = centred_in(room, width, fminf(widget_page_height(out, width, shown), room.h));
    widget_card(out, card, INK_PANEL);
    widget_page(out, &view->mouse, (region){.area = card, .scroll = &view->help_scroll}, shown);
}
