/* The time that scripts take, by skill. Only for tools: nothing in the simulation reads it. */
#ifndef SKULK_SCRIPT_PROFILE_H
#define SKULK_SCRIPT_PROFILE_H

#include "base/array.h"
#include "base/name_map.h"
#include "skulk/inspect.h"

/* Ready to use once `memory` is set. */
typedef struct profile {
    memory *memory;
    bool running;
    ARRAY(skulk_cost) costs;
    name_map places;
} profile;

double profile_clock(void);

/* Adds one call, which began at `started` by that clock. */
void profile_count(profile *all, name skill, double started);

#endif
