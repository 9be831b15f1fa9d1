/* The numbers of archetypes, as params with names such as "senses.sight.range". Nothing lists them:
 * they are whatever the systems read as they compile an archetype.
 *
 * A "tuning" here is a table from such names to values. */
#ifndef SKULK_SIM_NUMBERS_H
#define SKULK_SIM_NUMBERS_H

#include "world/system.h"

/* A curve is three params: itself, and these multipliers of its y and of its x. */
typedef enum number_part { PART_WHOLE, PART_SCALE, PART_STRETCH, NUMBER_PARTS } number_part;

typedef struct tunable {
    const char *path;
    field format;
    const void *member; /* its value, as compiled */
    number_part part;
    struct tunable *next; /* the parts of a curve follow one another */
} tunable;

/* Whether a system's rules are compiled again when a number is tuned. */
static inline bool numbers_reach(const system_type *type) {
    return type->compile && type->archetype_keys && !type->reloads_only;
}

/* Gives a list for each of the archetypes, which must be known to compile; or for the one at
 * `only`, unless that is -1. All of it is in the pool of `scripts`. */
const tunable *const *numbers_list(const system_list *systems, const definitions *scripts,
                                   int only);

/* NULL if there is none. */
const tunable *numbers_find(const tunable *list, const char *path);

/* Whether one of `count` lists has that name, and can take that value. */
bool numbers_check(const reader *in, const tunable *const *lists, int count, const value *given);

/* If a name is the end of a number's, or a slip away from one, appends that to the problem. */
bool numbers_suggest(const tunable *const *lists, int count, const char *typed, problem *out);

/* The tuning in a table of overrides such as { senses = { sight = { range = 9 } } }, which leaves
 * out the params that modules have `declared`. NULL if there is none. */
const value *numbers_among(const definitions *scripts, const value *declared,
                           const value *overrides);

/* A copy of `tuning` with another value for one name, or with NULL none. It is in order of name. */
const value *numbers_with(arena *pool, const value *tuning, const char *path, const value *given);

/* A copy of an archetype, tuned. What is not in its `list` is passed over. */
value *numbers_apply(const definitions *scripts, const value *archetype, const tunable *list,
                     const value *tuning);

/* For a slider. The name is the part of the path after its last dot. */
skulk_param numbers_describe(const tunable *standard, const tunable *now, const value *tuning);

#endif
