/* Adding functions that scripts can call. The stock ones are added in just this way. */
#ifndef SKULK_EXTEND_H
#define SKULK_EXTEND_H

#include "skulk/skulk.h"

#ifdef __cplusplus
extern "C" {
#endif

#include <lauxlib.h>
#include <lua.h>

/* Listed in a world's def, and must outlive the world. */
struct skulk_extension {
    size_t size; /* sizeof(skulk_extension) */
    const char *name;
    void (*open)(lua_State *L); /* called once for each world, before any script loads */
};

/* For `open` to call: adds agent:name(), level:name() and skulk.name(). */
SKULK_API void skulk_add_agent_methods(lua_State *L, const luaL_Reg *methods);
SKULK_API void skulk_add_level_methods(lua_State *L, const luaL_Reg *methods);
SKULK_API void skulk_add_functions(lua_State *L, const luaL_Reg *functions);

/* Raises unless the argument is an agent that is still in the world. */
SKULK_API skulk_agent skulk_check_agent(lua_State *L, int index);

/* Pushes nil for nobody. */
SKULK_API void skulk_push_agent(lua_State *L, skulk_agent agent);

/* Counts costly work as so many Lua instructions. Raises once the callback's budget is spent. */
SKULK_API void skulk_charge(lua_State *L, int64_t instructions);

#ifdef __cplusplus
}
#endif

#endif
