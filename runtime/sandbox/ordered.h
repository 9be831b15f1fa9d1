/* The keys of a Lua table, in an order that does not depend on its history or on addresses. */
#ifndef SKULK_SANDBOX_ORDERED_H
#define SKULK_SANDBOX_ORDERED_H

#include "base/problem.h"

#include <lua.h>

/* Pushes a list of the table's keys (numbers ascending, strings by their bytes, false, true) and
 * returns its length. If any key is of another type, pushes nothing and returns -1. Works in any
 * Lua state, and calls no metamethod. */
int ordered_push_keys(lua_State *L, int table);

/* Whether the value at `index` is of a type that has a place in the order. */
bool ordered_has_place(lua_State *L, int index);

/* Whether one such value comes before another. */
bool ordered_before(lua_State *L, int a, int b);

/* Appends to `out` the table's string key that is nearest to `typed`, as suggestion_append() does.
 */
void ordered_suggest_key(lua_State *L, int table, const char *typed, problem *out);

enum { ORDERED_FEW = 16 };

/* A quicker way for small tables, which makes no garbage. Pushes each key and its value, and says
 * in `order` which pair comes first, second and so on, counting from 0. Gives how many there are;
 * or -1, having pushed nothing, if the table is not fit for it. `table` is an absolute index. */
int ordered_push_pairs(lua_State *L, int table, int order[ORDERED_FEW]);

#endif
