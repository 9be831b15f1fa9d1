/* What is wrong with the scripts. It docks under the stage, so that the playtest stays in view. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

enum { MOST_LISTED = 20 };

static bool load_failed(const playtest *test) {
    return test->status != SKULK_OK && (test->status != SKULK_NOT_YET || !test->world);
}

static bool report_at(const playtest *test, int index, skulk_report *report) {
    return test->world && skulk_world_report(test->world, index, report);
}

/* The length of the "file:line" that a message starts with, or 0. */
static int place_length(const char *message) {
    for (const char *at = message; *at && *at != '\n'; at++) {
        if (*at != ':') continue;
        if (at[1] == ' ') break;
        size_t digits = strspn(at + 1, "0123456789");
        if (digits > 0 && at[1 + digits] == ':') return (int)(at + 1 + digits - message);
    }
    return 0;
}

static void draw_tally(painter *out, rect row, const skulk_report *report) {
    char text[48];
    const char *kind = report->severity == SKULK_WARNING ? "warning" : "error";
    if (report->count > 1)
        snprintf(text, sizeof text, "%s ×%d", kind, report->count);
    else
        snprintf(text, sizeof text, "%s", kind);
    text_left(out, row,
              (lettering){FONT_SMALL, report->severity == SKULK_WARNING ? INK_YELLOW : INK_RED},
              text);
}

static void draw_report(painter *out, rect *column, const skulk_report *report) {
    cut_top(column, GAP);
    rect body = *column, margin = cut_left(&body, 84);
    draw_tally(out, cut_top(&margin, text_line_height(FONT_CODE)), report);

    const char *cause = report->message;
    int length = place_length(cause);
    if (length > 0) {
        char place[sizeof(skulk_error)];
        snprintf(place, sizeof place, "%.*s", length, cause);
        widget_paragraph(out, &body, (lettering){FONT_CODE_STRONG, INK_TEXT}, place);
        cause += length + 1 + strspn(cause + length + 1, " ");
    }
    widget_paragraph(out, &body, (lettering){FONT_CODE, INK_TEXT}, cause);
    widget_paragraph(out, &body, (lettering){FONT_CODE, INK_FAINT}, report->traceback);
    cut_top(column, body.y - column->y);
}

static bool only_warnings(const playtest *test) {
    skulk_report report = {.size = sizeof report};
    for (int i = 0; report_at(test, i, &report); i++)
        if (report.severity == SKULK_ERROR) return false;
    return !load_failed(test);
}

static void draw_summary(painter *out, rect row, const playtest *test) {
    const char *what = "A script has failed", *next = "The playtest goes on. Mend it and save.";
    if (load_failed(test)) {
        what = test->status == SKULK_BAD_FILE ? "A file does not load" : "The scripts do not load";
        next = test->world ? "The last good version is still running. Mend the file and save."
                           : "The playtest starts as soon as you mend the file and save.";
    } else if (only_warnings(test)) {
        what = "Worth a look";
        next = "";
    }
    widget_words(out, &row, (lettering){FONT_STRONG, INK_TEXT}, what);
    text_left(out, row, (lettering){FONT_BODY, INK_SOFT}, next);
}

static void lay_out(painter *out, rect *column, const void *subject) {
    const playtest *test = subject;
    draw_summary(out, cut_top(column, text_line_height(FONT_STRONG)), test);
    /* A load error goes first, wherever the world lists it: nothing can be mended until it is. */
    skulk_report report = {sizeof report, test->error.message, "", .severity = SKULK_ERROR};
    if (load_failed(test)) draw_report(out, column, &report);
    for (int i = 0; i < MOST_LISTED && report_at(test, i, &report); i++)
        if (strcmp(report.message, test->error.message) != 0) draw_report(out, column, &report);
    if (!report_at(test, MOST_LISTED, &report)) return;
    cut_top(column, GAP);
    widget_paragraph(out, column, (lettering){FONT_BODY, INK_SOFT}, "The terminal lists the rest.");
}

void draw_faults(scene *view, painter *out, rect *room) {
    const playtest *test = view->test;
    skulk_report report = {.size = sizeof report};
    if (!load_failed(test) && !report_at(test, 0, &report)) return;
    bool mild = only_warnings(test);
    content shown = {lay_out, test};
    float most = roundf(room->h * (!test->world ? 0.7F : mild ? 0.2F : 0.4F));
    rect panel = cut_bottom(room, fminf(widget_page_height(out, room->w, shown), most));
    paint_box(out, panel, mild ? INK_PANEL : INK_FAULT_PANEL);
    widget_page(out, &view->mouse, (region){.area = panel, .scroll = &view->fault_scroll}, shown);
    paint_box(out, cut_top(&panel, 2), mild ? INK_YELLOW : INK_RED);
}
