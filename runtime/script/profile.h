/* The time that scripts take, by skill. Only for tools: nothing in the simulation reads it. */
#ifndef SKULK_SCRIPT_PROFILE_H
#define SKULK_SCRIPT_PROFILE_H

#include "base/array.h"
#include "base/name_map.h"
#include "base/os.h"
#include "skulk/inspect.h"

/* Ready to use once `memory` is set. */
typedef struct profile {
    memory *memory;
    bool running;
    ARRAY(skulk_script_cost) costs;
    name_map places;
} profile;

/* Adds one call, which began at `started` by os_seconds(). */
void profile_count(profile *all, name skill, double started);

#endif
