/* Between a game's plain data and the runtime's. */
#ifndef SKULK_API_VALUES_H
#define SKULK_API_VALUES_H

#include "world/world.h"

typedef struct value_intake {
    arena *pool;
    problem *problem;
    const char *root;   /* what messages call the whole */
    const world *world; /* that its agents must be in; with NULL, it may hold none */
    size_t most_bytes;
    bool located; /* each value's `file` says where in the whole it is, for later messages */
} value_intake;

/* Checks a game's value, and makes a tree that shares its texts. NULL and nil give NULL. */
bool values_take(value_intake how, const skulk_value *given, const value **taken);

/* Never NULL. It shares nothing with `v`. */
const skulk_value *values_give(arena *pool, const value *v);

#endif
