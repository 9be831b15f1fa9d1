/* The runs that a sweep is to make: each seed, with each combination of the varied values. */
#ifndef SKULK_SWEEP_PLAN_H
#define SKULK_SWEEP_PLAN_H

#include "tools/cli/options.h"

#include <jansson.h>

typedef struct plan {
    const options *given;
    json_t *values; /* for each varied param, a list of texts */
    int combinations;
    int count; /* of runs, in all shards */
} plan;

/* Free it even on failure. */
bool plan_make(plan *out, const options *given, skulk_error *error);
void plan_free(plan *all);

/* Runs go seed by seed, so a sweep that is interrupted has tried every value about as often. */
uint64_t plan_seed(const plan *all, int run);

/* A new object, from each varied param to its value in a run. */
json_t *plan_varied(const plan *all, int run);

bool plan_is_in_shard(const plan *all, int run);

/* The run that has this seed and these values, or -1. */
int plan_find(const plan *all, uint64_t seed, const json_t *varied);

#endif
