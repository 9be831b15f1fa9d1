#include "tools/cli/tick_times.h"

#include <math.h>

enum { LAST_BUCKET = TICK_TIME_OCTAVES * TICK_TIME_STEPS - 1 };

void tick_times_add(tick_times *times, double nanoseconds) {
    double bucket = log2(fmax(nanoseconds, 1)) * TICK_TIME_STEPS;
    times->buckets[(int)fmin(bucket, LAST_BUCKET)]++;
    times->count++;
    times->longest = fmax(times->longest, nanoseconds);
}

static double quantile(const tick_times *times, double share) {
    int bucket = 0;
    for (int passed = times->buckets[0]; passed < share * times->count;)
        passed += times->buckets[++bucket];
    return fmin(round(exp2((bucket + 0.5) / TICK_TIME_STEPS)), times->longest);
}

json_t *tick_times_json(const tick_times *times) {
    return json_pack("{sf sf sf}", "median", quantile(times, 0.5) / 1e6, "p99",
                     quantile(times, 0.99) / 1e6, "max", times->longest / 1e6);
}
