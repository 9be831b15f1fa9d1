/* What `skulk check`, `run` and `sweep` learn of a world. */
#ifndef SKULK_TOOLS_RUNS_H
#define SKULK_TOOLS_RUNS_H

#include "skulk/skulk.h"

/* ---- Checks ---- */

/* Loads and validates the scripts of `def` with no level, in a world of one empty cell. */
SKULK_API skulk_status skulk_world_create_empty(const skulk_world_def *def, skulk_world **world,
                                                skulk_error *error);

/* Finishes the checks that are otherwise spread over ticks (unsaveable data, state hidden in
 * modules), so that skulk_world_report() is complete. */
SKULK_API skulk_status skulk_world_audit(skulk_world *world);

/* How often each kind of glitch has happened. False past the last kind. */
SKULK_API bool skulk_world_glitches(const skulk_world *world, int index, const char **kind,
                                    int *count);

typedef struct skulk_usage {
    size_t bytes, peak_bytes; /* all that the world has asked its allocator for */
    size_t lua_bytes;         /* the part of that which Lua objects occupy */
    int64_t lost_thinks;      /* put off by the work budget until the next was due */
} skulk_usage;

/* With `collect`, runs a full garbage collection first. */
SKULK_API skulk_status skulk_world_usage(skulk_world *world, bool collect, skulk_usage *usage);

/* ---- Counting what happens in many runs ---- */

/* What a world was made from. Two digests are equal if the contents are, wherever the files lie. */
typedef struct skulk_origin {
    uint64_t seed;
    const char *difficulty;
    uint64_t scripts, level; /* digests; the level's is 0 for a save or a recording */
} skulk_origin;

SKULK_API skulk_origin skulk_world_origin(const skulk_world *world);

/* How things stand for an enemy of a living player. Anybody else is in no phase. */
typedef enum skulk_phase {
    SKULK_PHASE_NONE,
    SKULK_PHASE_CALM,
    SKULK_PHASE_SEARCH, /* not in combat; but its skill is not calm, and it is looking for something
                         */
    SKULK_PHASE_COMBAT, /* it has had news of an enemy in the last 10 s */
    SKULK_PHASES
} skulk_phase;

/* Equal names are at equal addresses, so they can be compared as pointers. */
typedef struct skulk_activity {
    skulk_agent agent;
    const char *archetype, *skill, *state; /* the last two may be NULL */
    bool active; /* it is no player; and it moves, is aware of somebody, or its skill is not calm */
    skulk_phase phase;
} skulk_activity;

/* What every living agent is doing, cheap enough to ask at each tick. Lasts until the next call. */
SKULK_API skulk_status skulk_world_activities(skulk_world *world, const skulk_activity **activities,
                                              int *count);

/* A state of one of the skills that skulk_agent_skill() lists. NULL past the last. Those that have
 * only an `enter`, and so take no time, are left out. */
SKULK_API const char *skulk_agent_skill_state(const skulk_world *world, skulk_agent agent,
                                              int skill, int index);

#endif
