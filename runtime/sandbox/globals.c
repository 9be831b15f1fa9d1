/* The names that a script can see, and what it is told about the ones that it cannot. */
#include "sandbox/internal.h"

#include "base/array.h"
#include "sandbox/ordered.h"

#include <string.h>

enum { SUGGESTION_COST = 2000 };

static const char STANDARD_GLOBALS = 0; /* its address is a key in the registry */

static const struct {
    const char *names; /* each between spaces */
    const char *advice;
} WITHHELD[] = {
    {" io os debug package warn ", "They cannot reach outside the simulation."},
    {" load loadfile loadstring dofile string.dump ", "Use require to load code."},
    {" coroutine ", "Use states, which can be saved and reloaded."},
    {" collectgarbage ", "Garbage is collected as they run."},
    {" rawset ", "Use a plain assignment."},
    {" _G ", "Use a local, or keep the value in self or agent.memory."},
    {" math.randomseed ", "Random numbers follow from the world's seed."},
    {" utf8 string.pack string.packsize string.unpack ",
     "See the manual for the string functions."},
};

static const char *advice_on(const char *name) {
    size_t length = strlen(name);
    for (int i = 0; i < COUNT_OF(WITHHELD); i++)
        for (const char *at = WITHHELD[i].names; at[1]; at = strchr(at + 1, ' '))
            if (strncmp(at + 1, name, length) == 0 && at[1 + length] == ' ')
                return WITHHELD[i].advice;
    return NULL;
}

/* The key of an __index or __newindex call, after the prefix in the upvalue ("math." or ""). */
static const char *push_full_name(lua_State *L) {
    const char *key = sandbox_tostring(L, 2, NULL);
    return lua_pushfstring(L, "%s%s", lua_tostring(L, lua_upvalueindex(1)), key);
}

static int refuse_read(lua_State *L) {
    if (sandbox_of(L)->depth == 0) return 0; /* the owner is looking, not a script */
    const char *name = push_full_name(L), *key = lua_tostring(L, -2), *advice = advice_on(name);
    if (advice) return luaL_error(L, "\"%s\" is not available to scripts. %s", name, advice);
    sandbox_charge(L, SUGGESTION_COST);
    problem missing;
    problem_set(&missing, NULL, 0, "\"%.80s\" is not declared.", name);
    ordered_suggest_key(L, 1, key, &missing);
    return luaL_error(L, "%s", missing.message);
}

static int refuse_write(lua_State *L) {
    const char *name = push_full_name(L);
    if (lua_rawlen(L, lua_upvalueindex(1)) > 0)
        return luaL_error(L, "cannot set \"%s\": libraries are read-only. Use a local.", name);
    return luaL_error(L,
                      "cannot set the global \"%s\". Declare it with \"local\", or keep it in self "
                      "or agent.memory.",
                      name);
}

static void set_refusal(lua_State *L, const char *event, lua_CFunction refuse, const char *prefix) {
    lua_pushstring(L, prefix);
    lua_pushcclosure(L, refuse, 1);
    lua_setfield(L, -2, event);
}

/* Pushes an empty table that reads from the one at `names`. Unlike a view, this costs no call. */
static void push_front(lua_State *L, int names, const char *prefix) {
    names = lua_absindex(L, names);
    lua_createtable(L, 0, 1);
    set_refusal(L, "__index", refuse_read, prefix);
    lua_setmetatable(L, names);

    lua_newtable(L);
    lua_createtable(L, 0, 2);
    lua_pushvalue(L, names);
    lua_setfield(L, -2, "__index");
    set_refusal(L, "__newindex", refuse_write, prefix);
    lua_setmetatable(L, -2);
}

void sandbox_push_environment(lua_State *L, int globals) {
    push_front(L, globals, "");
}

void sandbox_adopt(lua_State *L, lua_CFunction open_library, const char *const *names) {
    lua_pushcfunction(L, open_library);
    lua_call(L, 0, 1);
    for (; *names; names++) {
        lua_getfield(L, -1, *names);
        lua_setfield(L, -3, *names);
    }
    lua_pop(L, 1);
}

static void add_library(lua_State *L, const char *name, void (*add_functions)(lua_State *)) {
    int globals = lua_gettop(L);
    lua_newtable(L);
    add_functions(L);
    push_front(L, globals + 1, lua_pushfstring(L, "%s.", name));
    lua_setfield(L, globals, name);
    lua_settop(L, globals);
}

/* So that `text:upper()` works. These stay apart from the library, because a missing field of a
 * string is nil and no error. */
static void give_strings_methods(lua_State *L) {
    lua_pushliteral(L, "");
    lua_createtable(L, 0, 1);
    lua_newtable(L);
    sandbox_add_string(L);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

void sandbox_open_libraries(lua_State *L) {
    give_strings_methods(L);
    lua_newtable(L);
    sandbox_add_base(L);
    sandbox_add_metatables(L);
    sandbox_add_walks(L);
    add_library(L, "math", sandbox_add_math);
    add_library(L, "string", sandbox_add_string);
    add_library(L, "table", sandbox_add_table);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &STANDARD_GLOBALS);

    /* Lua's base library has opened itself into the real globals, and nobody needs it there. */
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

void sandbox_push_globals(lua_State *L) {
    luaL_checkstack(L, 5, NULL);
    lua_newtable(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &STANDARD_GLOBALS);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, 1);
}
