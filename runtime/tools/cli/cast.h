/* How far each agent has travelled, and how long it has spent in each skill. An agent that is
 * removed is forgotten, so memory follows the size of the world and not the length of the run. */
#ifndef SKULK_CLI_CAST_H
#define SKULK_CLI_CAST_H

#include "skulk/skulk.h"

#include <jansson.h>

typedef struct cast {
    struct cast_member *members; /* in order of id */
    int count, capacity;
} cast;

/* Call before the first tick with `ticks` 0, and after each with 1. */
void cast_observe(cast *all, skulk_world *world, int ticks);

/* A list with an object for each agent. */
json_t *cast_json(const cast *all, skulk_world *world);

void cast_free(cast *all);

#endif
