/* The line being typed, and above it the console's transcript or what could be typed. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

static const float LINE_HEIGHT = 34, TRANSCRIPT_HEIGHT = 170;

static void lay_out_transcript(painter *out, rect *column, const void *subject) {
    const transcript *log = subject;
    const color inks[] = {
        [VOICE_TYPED] = INK_BLUE, [VOICE_ANSWER] = INK_TEXT, [VOICE_PRINTED] = INK_SOFT};
    if (log->count == 0)
        widget_paragraph(
            out, column, (lettering){FONT_BODY, INK_FAINT},
            "Lua, among the scripts. agent is the selected agent, self is its skill's data, "
            "and level is the level. What scripts print shows here too.");
    for (int i = 0; i < log->count; i++) {
        const transcript_line *line = transcript_at(log, i);
        widget_paragraph(out, column, (lettering){FONT_CODE, inks[line->from]}, line->text);
    }
}

static void lay_out_offers(painter *out, rect *column, const void *subject) {
    scene *view = *(scene *const *)subject;
    const offers *all = &view->offered;
    rect row = {0};
    column->y -= PADDING;
    for (int i = 0; i < all->count; i++) {
        const offer *each = &all->items[i];
        float width = fminf(ceilf(text_width(out, FONT_SMALL, each->label)) + 3 * GAP, column->w);
        bool first = i == 0 || each->heading != each[-1].heading;
        if (first) widget_heading(out, column, each->heading);
        if (first || width > row.w) row = cut_top(column, ROW + 3);
        widget_tab(out, &view->mouse,
                   (region){cut_left(&row, width), ACTION_PICK, .low = i, .high = i}, each->label,
                   false);
    }
    if (all->incomplete)
        widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT},
                         "There are more. Type the start of a name.");
    column->y -= GAP;
}

static void draw_offers(scene *view, painter *out, rect *room) {
    content shown = {lay_out_offers, (const void *)&view};
    rect panel =
        cut_bottom(room, fminf(widget_page_height(out, room->w, shown) + 1, roundf(room->h / 2)));
    draw_bar(view, out, panel, panel.y);
    cut_top(&panel, 1);
    widget_page(out, &view->mouse, (region){.area = panel, .scroll = &view->offered.scroll}, shown);
}

static void draw_label(const scene *view, painter *out, rect *row) {
    const prompt *line = &view->typing;
    const char *agent = scene_selected_name(view);
    char text[96];
    if (line->purpose == ACTION_CONSOLE)
        snprintf(text, sizeof text, "%.40s >", agent ? agent : "level");
    else if (line->purpose == ACTION_SET_KEY)
        snprintf(text, sizeof text, "key = value");
    else if (line->purpose == ACTION_NOTE || line->purpose == ACTION_OPEN)
        snprintf(text, sizeof text, line->purpose == ACTION_NOTE ? "Note" : "Open");
    else
        snprintf(text, sizeof text, "%s at %.1f, %.1f",
                 line->purpose == ACTION_NOISE ? "Sound" : "Archetype", line->place.x,
                 line->place.y);
    if (line->purpose >= ACTION_NOISE && !isnan(line->place.z))
        snprintf(text + strlen(text), sizeof text - strlen(text), ", %.1f", line->place.z);
    widget_words(out, row, (lettering){FONT_STRONG, INK_BLUE}, text);
}

static void draw_line(scene *view, painter *out, rect row) {
    const prompt *line = &view->typing;
    draw_label(view, out, &row);
    button close = {"Close", ACTION_DISMISS, false};
    widget_button(out, &view->mouse, cut_right(&row, widget_button_width(out, close)), close);
    /* Of a long line, it is the end that matters. */
    const char *whole = prompt_text(line), *text = whole + strlen(whole);
    for (const char *start = text; start > whole;) {
        if ((*--start & 0xc0) == 0x80) continue;
        if (text_width(out, FONT_CODE, start) > row.w - GAP) break;
        text = start;
    }
    cut_left(&row, text_left(out, row, (lettering){FONT_CODE, INK_TEXT}, text));
    paint_box(out, centred_in(cut_left(&row, 2), 2, 16), INK_TEXT);
    if (!*whole && line->purpose >= ACTION_NOISE)
        text_left(out, row, (lettering){FONT_CODE, INK_FAINT}, prompt_previous(line));
}

void draw_prompt(scene *view, painter *out, rect *room) {
    offers_follow(&view->offered, &view->typing, view->test);
    if (!view->typing.purpose) return;
    rect bar = cut_bottom(room, LINE_HEIGHT);
    draw_line(view, out, draw_bar(view, out, bar, bar.y));
    if (view->offered.count > 0) draw_offers(view, out, room);
    if (view->typing.purpose != ACTION_CONSOLE) return;
    rect panel = cut_bottom(room, fminf(TRANSCRIPT_HEIGHT, roundf(room->h / 2)));
    draw_bar(view, out, panel, panel.y);
    cut_top(&panel, 1);
    content shown = {lay_out_transcript, &view->test->console};
    bool at_end = view->console_scroll >= widget_page_height(out, panel.w, shown) - panel.h - 1;
    widget_page(out, &view->mouse, (region){.area = panel, .scroll = &view->console_scroll}, shown);
    /* At its end, it stays there as lines come. */
    if (at_end && !rect_holds(panel, view->mouse.at)) view->console_scroll = INFINITY;
}
