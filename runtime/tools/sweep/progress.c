#include "tools/sweep/progress.h"

#include "tools/cli/program.h"

#include <stdio.h>

enum { BAR_WIDTH = 20 };
static const double REDRAW_SECONDS = 0.1;

progress progress_begin(int done, int total) {
    return (progress){done, total, done, skulk_clock_seconds(), .shown = sys_is_terminal(stderr)};
}

void progress_draw(progress *meter, int troubled) {
    double now = skulk_clock_seconds();
    if (!meter->shown || now - meter->drawn < REDRAW_SECONDS) return;
    meter->drawn = now;
    int filled = (int)((double)BAR_WIDTH * meter->done / meter->total);
    fprintf(stderr, "\r[%-*.*s] %d of %d runs", BAR_WIDTH, filled,
            "====================", meter->done, meter->total);
    if (meter->done > meter->resumed) {
        double pace = (now - meter->started) / (meter->done - meter->resumed);
        long left = (long)(pace * (meter->total - meter->done));
        fprintf(stderr, ", %ld:%02ld left", left / 60, left % 60);
    }
    if (troubled > 0) fprintf(stderr, ", %d with errors", troubled);
    fputs("\033[K", stderr);
}

void progress_erase(const progress *meter) {
    if (meter->shown) fputs("\r\033[K", stderr);
}
