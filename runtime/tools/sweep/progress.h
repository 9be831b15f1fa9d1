/* A line on the terminal that says how far a sweep has got. In a pipe there is none. */
#ifndef SKULK_SWEEP_PROGRESS_H
#define SKULK_SWEEP_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    int done, total;
    int resumed; /* those that were done before, which say nothing of the pace */
    double started, drawn;
    bool shown;
} progress;

progress progress_begin(int done, int total);
void progress_draw(progress *meter, int troubled);
void progress_erase(const progress *meter);

#endif
