/* The checks of arguments that the stock bindings and those of extensions both make. */
#ifndef SKULK_SCRIPT_ARGUMENTS_H
#define SKULK_SCRIPT_ARGUMENTS_H

#include "script/scripts.h"

/* No coordinate or other measure that a script gives may be larger. */
#define FARTHEST 1e9

/* The script's own agent. The level's script owns them all. */
agent_id arguments_own(lua_State *L, int index);

/* The same, for an action, which a callback that only answers may not take. */
agent_id arguments_actor(lua_State *L, int index);

/* Any table with an x, a y and perhaps a z; or a pair of numbers. With no z, it is on the lowest
 * floor there. The second is for a Lua state that is not the scripts'. */
place check_place(lua_State *L, int index);
place check_place_in(lua_State *L, const world *w, int index);

#endif
