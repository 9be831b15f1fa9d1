/* The maps of the Moving AI pathfinding benchmarks. */
#ifndef SKULK_LEVEL_MOVING_AI_H
#define SKULK_LEVEL_MOVING_AI_H

#include "base/value.h"

/* The tree of a native level; or NULL, with a problem. `text` must end in a zero. */
const value *moving_ai_read(arena *pool, const char *path, const char *text, size_t size,
                            problem *out);

#endif
