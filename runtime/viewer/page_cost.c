/* Where the scripts' time has gone since the page was opened, for all agents together. */
#include <stdio.h>
#include <stdlib.h>

#include "viewer/pages.h"
#include "viewer/palette.h"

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

void cost_page(painter *out, rect *column, const void *what) {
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
