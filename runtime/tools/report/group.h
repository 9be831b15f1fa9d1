/* The runs that differ only in their seeds, added up. A line is not kept once it has been added. */
#ifndef SKULK_REPORT_GROUP_H
#define SKULK_REPORT_GROUP_H

#include "skulk/tools.h"
#include "tools/report/heat.h"

#include <stdbool.h>

/* A complete run. What it did not measure is NaN. */
typedef struct sample {
    double seed; /* NaN for a recording, since two people with one seed are no pair */
    uint64_t hash;
    double won, detected; /* 0 or 1 */
    double detected_after, seconds, glitches;
} sample;

typedef enum heat_layer {
    HEAT_ROUTES,
    HEAT_FIRST_DETECTIONS,
    HEAT_DETECTIONS,
    HEAT_PLAYER_DEATHS,
    HEAT_OTHER_DEATHS,
    HEAT_GLITCHES,
    HEAT_LAYERS
} heat_layer;

/* For how long agents were active, and were in each phase. */
typedef struct time_spent {
    int64_t active, phases[SKULK_PHASES]; /* ticks */
} time_spent;

typedef struct group {
    json_t *identity; /* "baseline", "recorded", "settings", "varied" and "version" */
    json_t *map;      /* NULL if no line has brought one */
    json_t *hashes;   /* of the runs so far, by seed; or by hash, for recordings */
    sample *samples;
    int count, incomplete;
    time_spent spent;
    json_t *outcomes, *skills, *errors, *glitches, *fights, *funnel;
    heat layers[HEAT_LAYERS];
} group;

/* Takes over `identity`. */
group group_make(json_t *identity);
void group_add(group *runs, const json_t *line, bool won);
void group_free(group *runs);

/* Puts the samples and the fights in order of seed, and the glitches in order of seed and tick. */
void group_sort(group *runs);

static inline const json_t *group_settings(const group *runs) {
    return json_object_get(runs->identity, "settings");
}

static inline bool group_is(const group *runs, const char *flag) {
    return json_is_true(json_object_get(runs->identity, flag));
}

#endif
