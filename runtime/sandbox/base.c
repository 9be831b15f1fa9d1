/* The global functions, but for those about metatables and walking. */
#include "sandbox/internal.h"

#include "sandbox/view.h"

#include <lualib.h>
#include <math.h>

enum { CAUGHT_ERROR_COST = 50, NUMBER_TEXT_COST = 20 };

void sandbox_check_table(lua_State *L, int argument) {
    if (!lua_istable(L, argument) && !view_is(L, argument)) luaL_typeerror(L, argument, "table");
}

static const char *type_name(lua_State *L, int index) {
    return view_is(L, index) ? "table" : luaL_typename(L, index);
}

static void push_plain_text(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TSTRING: lua_pushvalue(L, index); break;
    case LUA_TBOOLEAN: lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false"); break;
    case LUA_TNUMBER:
        sandbox_charge(L, NUMBER_TEXT_COST);
        /* The sign of a NaN depends on the CPU. */
        if (isnan(lua_tonumber(L, index)))
            lua_pushliteral(L, "nan");
        else
            lua_pushvalue(L, index);
        break;
    default: lua_pushstring(L, type_name(L, index));
    }
}

const char *sandbox_tostring(lua_State *L, int index, size_t *size) {
    if (!luaL_callmeta(L, index, "__tostring"))
        push_plain_text(L, index);
    else if (lua_type(L, -1) != LUA_TSTRING)
        luaL_error(L, "'__tostring' must return a string");
    return lua_tolstring(L, -1, size);
}

static int base_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    sandbox_tostring(L, 1, NULL);
    return 1;
}

/* Lua's own is the upvalue. */
static int base_tonumber(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING) sandbox_charge(L, (int64_t)lua_rawlen(L, 1));
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int base_type(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushstring(L, type_name(L, 1));
    return 1;
}

static int base_rawget(lua_State *L) {
    sandbox_check_table(L, 1);
    luaL_checkany(L, 2);
    lua_settop(L, 2);
    view_rawget(L, 1);
    return 1;
}

static int base_rawlen(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING) sandbox_check_table(L, 1);
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, view_push_table(L, 1) ? -1 : 1));
    return 1;
}

/* Catches a script's own errors, and lets a passed limit through. */
static bool try_call(lua_State *L, int arguments, int results) {
    int status = lua_pcall(L, arguments, results, 0);
    if (status != LUA_OK) sandbox_note_failure(sandbox_of(L), status);
    sandbox_unwind_if_stopped(L);
    if (status != LUA_OK) sandbox_charge(L, CAUGHT_ERROR_COST);
    return status == LUA_OK;
}

/* The first slot is free to hold the verdict. */
static int return_verdict(lua_State *L, bool succeeded) {
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, succeeded);
    lua_replace(L, 1);
    return lua_gettop(L);
}

static int base_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushnil(L);
    lua_insert(L, 1);
    return return_verdict(L, try_call(L, lua_gettop(L) - 2, LUA_MULTRET));
}

/* The handler runs after the stack has unwound: before that, Lua may have the budget turned off. */
static int base_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_copy(L, 2, 1);
    lua_replace(L, 2);
    if (try_call(L, lua_gettop(L) - 2, LUA_MULTRET)) return return_verdict(L, true);
    lua_pushvalue(L, 1);
    lua_insert(L, 2);
    try_call(L, 1, 1);
    return return_verdict(L, false);
}

void sandbox_add_base(lua_State *L) {
    static const char *const ADOPTED[] = {"_VERSION", "assert", "error",    "ipairs",
                                          "rawequal", "select", "tonumber", NULL};
    static const luaL_Reg FUNCTIONS[] = {
        {"pcall", base_pcall},
        {"rawget", base_rawget},
        {"rawlen", base_rawlen},
        {"tostring", base_tostring},
        {"type", base_type},
        {"xpcall", base_xpcall},
        {NULL, NULL},
    };
    sandbox_adopt(L, luaopen_base, ADOPTED);
    luaL_setfuncs(L, FUNCTIONS, 0);
    lua_getfield(L, -1, "tonumber");
    lua_pushcclosure(L, base_tonumber, 1);
    lua_setfield(L, -2, "tonumber");
}
