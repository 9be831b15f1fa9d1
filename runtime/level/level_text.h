/* A level as Lua source that a person would be glad to have written. */
#ifndef SKULK_LEVEL_LEVEL_TEXT_H
#define SKULK_LEVEL_LEVEL_TEXT_H

#include "base/value.h"

/* The same level always gives the same text: keys in one order, and a line for each thing. */
void level_text_write(arena *pool, const value *tree, writer *out);

/* A copy (or NULL) with its keys as running that text gives them. Groups and paths are numbered in
 * that order, so an import needs it to behave just as its conversion does. */
const value *level_in_lua_order(arena *pool, const value *tree);

#endif
