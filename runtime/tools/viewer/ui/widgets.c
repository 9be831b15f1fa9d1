#include "tools/viewer/ui/widgets.h"

#include <math.h>
#include <stdio.h>

#include "tools/viewer/ui/palette.h"

static const float ENDLESS = 1e6F;

void pointer_claim(pointer *mouse, region claimed) {
    if (mouse->region_count < MOST_REGIONS) mouse->regions[mouse->region_count++] = claimed;
}

gesture region_gesture(const region *pressed, point at) {
    gesture made = {pressed->on_click, pressed->subject, .value = pressed->low};
    double share = (at.x - pressed->area.x) / pressed->area.w;
    if (pressed->high > pressed->low && share > 0)
        made.value = fmin(pressed->low + share * (pressed->high - pressed->low), pressed->high);
    return made;
}

bool widget_target(painter *out, pointer *mouse, region claimed, const char *subject) {
    if (out->muted || claimed.area.y > out->height || claimed.area.y + claimed.area.h < 0)
        return false;
    snprintf(claimed.subject, sizeof claimed.subject, "%s", subject);
    pointer_claim(mouse, claimed);
    return mouse->present && rect_holds(claimed.area, mouse->at);
}

const region *pointer_region(const pointer *mouse) {
    for (int i = mouse->region_count - 1; i >= 0; i--)
        if (rect_holds(mouse->regions[i].area, mouse->at)) return &mouse->regions[i];
    return NULL;
}

rect cut_left(rect *from, float width) {
    rect strip = {from->x, from->y, fminf(width, from->w), from->h};
    from->x += strip.w;
    from->w -= strip.w;
    return strip;
}

rect cut_right(rect *from, float width) {
    width = fminf(width, from->w);
    from->w -= width;
    return (rect){from->x + from->w, from->y, width, from->h};
}

rect cut_top(rect *from, float height) {
    rect strip = {from->x, from->y, from->w, fminf(height, from->h)};
    from->y += strip.h;
    from->h -= strip.h;
    return strip;
}

rect cut_bottom(rect *from, float height) {
    height = fminf(height, from->h);
    from->h -= height;
    return (rect){from->x, from->y + from->h, from->w, height};
}

rect centred_in(rect area, float width, float height) {
    return (rect){roundf(area.x + (area.w - width) / 2), roundf(area.y + (area.h - height) / 2),
                  width, height};
}

void widget_words(painter *out, rect *row, lettering style, const char *text) {
    cut_left(row, text_left(out, *row, style, text) + GAP);
}

float widget_keycap_width(painter *out, const char *cap) {
    return fmaxf(ceilf(text_width(out, FONT_SMALL, cap)) + 10, 19) + 3;
}

void widget_keycap(painter *out, rect *row, const char *cap) {
    float width = widget_keycap_width(out, cap);
    rect key = centred_in(cut_left(row, width), width, 18);
    key.w -= 3;
    paint_round_box(out, (rect){key.x, key.y + 1, key.w, key.h}, 4, INK_VOID);
    paint_round_box(out, key, 4, INK_RULE);
    text_centred(out, key, (lettering){FONT_SMALL, INK_TEXT}, cap);
}

void widget_card(painter *out, rect area, color fill) {
    rect shadow = rect_inset(area, -3);
    shadow.y += 2;
    paint_round_box(out, shadow, 10, color_faded(INK_VOID, 0.4F));
    paint_round_box(out, rect_inset(area, -1), 8, INK_RULE);
    paint_round_box(out, area, 7, fill);
}

void widget_heading(painter *out, rect *column, const char *text) {
    cut_top(column, GAP);
    rect row = cut_top(column, ROW);
    widget_words(out, &row, (lettering){FONT_SMALL, INK_CALM}, text);
    paint_box(out, centred_in(row, row.w, 1), INK_RAISED);
}

void widget_meter(painter *out, rect area, double share, color ink) {
    rect bar = centred_in(area, area.w, 6);
    paint_round_box(out, bar, 3, INK_RULE);
    bar.w *= (float)fmin(share, 1);
    paint_round_box(out, bar, 3, ink);
}

void widget_tab(painter *out, pointer *mouse, region claimed, const char *label, bool chosen) {
    bool hovered = widget_target(out, mouse, claimed, label);
    rect face = centred_in(claimed.area, claimed.area.w - 3, 21);
    paint_round_box(out, face, 5, chosen ? INK_BLUE : hovered ? INK_RULE : INK_RAISED);
    text_centred(out, face, (lettering){FONT_SMALL, chosen ? INK_VOID : INK_SOFT}, label);
}

float widget_button_width(painter *out, button what) {
    float label = *what.label ? text_width(out, FONT_SMALL, what.label) + 5 : 0;
    return ceilf(text_width(out, FONT_SMALL, keys_cap(what.does)) + label) + 2 * GAP + 2;
}

void widget_button(painter *out, pointer *mouse, rect area, button what) {
    bool hovered = widget_target(out, mouse, (region){.area = area, .on_click = what.does}, "");
    rect face = centred_in(area, area.w - 2, 24);
    if (what.lit || hovered) paint_round_box(out, face, 5, hovered ? INK_RULE : INK_RAISED);
    if (what.lit)
        paint_box(out, (rect){face.x + GAP, face.y + face.h - 2, face.w - 2 * GAP, 2}, INK_BLUE);
    cut_left(&face, GAP);
    lettering key = {FONT_SMALL, INK_FAINT}, label = {FONT_SMALL, what.lit ? INK_TEXT : INK_SOFT};
    cut_left(&face, text_left(out, face, *what.label ? key : label, keys_cap(what.does)) + 5);
    text_left(out, face, label, what.label);
}

float widget_page_height(painter *out, float width, content shown) {
    painter silent = *out;
    silent.muted = true;
    rect column = {0, 0, width - 2 * PADDING, ENDLESS};
    shown.lay_out(&silent, &column, shown.subject);
    return column.y + 2 * PADDING;
}

void widget_page(painter *out, pointer *mouse, region page, content shown) {
    rect area = page.area;
    float height = widget_page_height(out, area.w, shown);
    *page.scroll = fmaxf(fminf(*page.scroll, height - area.h), 0);
    pointer_claim(mouse, page);

    rect column = rect_inset(area, PADDING);
    column.y -= roundf(*page.scroll);
    column.h = ENDLESS;
    paint_clip(out, &area);
    int before = mouse->region_count;
    shown.lay_out(out, &column, shown.subject);
    paint_clip(out, NULL);
    for (region *each = mouse->regions + before; each < mouse->regions + mouse->region_count;
         each++) {
        rect whole = each->area;
        if (!SDL_IntersectFRect(&whole, &area, &each->area)) each->area = (rect){0};
        each->scroll = page.scroll;
    }

    if (height <= area.h) return;
    float track = area.h - 2 * GAP, length = fmaxf(track * area.h / height, 16);
    float top = area.y + GAP + (track - length) * *page.scroll / (height - area.h);
    paint_round_box(out, (rect){area.x + area.w - 8, top, 4, length}, 2, INK_FAINT);
}

void widget_paragraph(painter *out, rect *column, lettering style, const char *text) {
    cut_top(column, text_wrapped(out, (point){column->x, column->y}, column->w, style, text));
}
