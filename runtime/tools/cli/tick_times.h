/* How long ticks took, as a histogram: its size is fixed, and its quantiles are good to 1%. */
#ifndef SKULK_CLI_TICK_TIMES_H
#define SKULK_CLI_TICK_TIMES_H

#include <jansson.h>

enum { TICK_TIME_OCTAVES = 40, TICK_TIME_STEPS = 64 };

typedef struct tick_times {
    int buckets[TICK_TIME_OCTAVES * TICK_TIME_STEPS];
    int count;
    double longest;
} tick_times;

void tick_times_add(tick_times *times, double nanoseconds);

/* The median, p99 and max, in milliseconds. */
json_t *tick_times_json(const tick_times *times);

#endif
