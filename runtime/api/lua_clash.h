/* Skulk beside another Lua, such as LuaJIT. All Luas give their functions the same names, and on
 * Linux the first in the process answers for the rest, which crashes them.
 *
 * So libskulk.so has a copy of Lua sealed inside, which nothing can replace. That leaves builds
 * without one, and extensions, which call whichever Lua the process has. */
#ifndef SKULK_API_LUA_CLASH_H
#define SKULK_API_LUA_CLASH_H

#include "base/problem.h"

#include <lua.h>
#include <stdio.h>

typedef struct linked_lua {
    lua_State *(*new_state)(lua_Alloc allocate, void *user);
    const char *release; /* its lua_ident, or NULL on a system that does not share that */
} linked_lua;

/* What code outside the library gets when it calls Lua. */
extern const linked_lua OUTER_LUA;

/* The sealed Lua's stdin, stdout and stderr. The sandbox has no function that uses them. */
extern FILE *const NO_STREAM;

/* False if the library's own calls to Lua reach anything but 5.4. */
bool check_own_lua(problem *out);

/* False if this extension's calls to Lua would not reach the release that the library uses. */
bool check_outer_lua(const char *extension, problem *out);

#endif
