/* The math library, on base/trig.h and the chosen random stream. */
#include "sandbox/internal.h"

#include "base/trig.h"

#include <lualib.h>

static int return_number(lua_State *L, double result) {
    lua_pushnumber(L, result);
    return 1;
}

static int math_sin(lua_State *L) {
    return return_number(L, portable_sin(luaL_checknumber(L, 1)));
}

static int math_cos(lua_State *L) {
    return return_number(L, portable_cos(luaL_checknumber(L, 1)));
}

static int math_tan(lua_State *L) {
    return return_number(L, portable_tan(luaL_checknumber(L, 1)));
}

static int math_asin(lua_State *L) {
    return return_number(L, portable_asin(luaL_checknumber(L, 1)));
}

static int math_acos(lua_State *L) {
    return return_number(L, portable_acos(luaL_checknumber(L, 1)));
}

static int math_atan(lua_State *L) {
    double y = luaL_checknumber(L, 1);
    return return_number(L, portable_atan2(y, luaL_optnumber(L, 2, 1)));
}

static int math_exp(lua_State *L) {
    return return_number(L, portable_exp(luaL_checknumber(L, 1)));
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    if (lua_isnoneornil(L, 2)) return return_number(L, portable_log(x));
    return return_number(L, portable_log_base(x, luaL_checknumber(L, 2)));
}

static int math_pow(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return return_number(L, portable_pow(x, luaL_checknumber(L, 2)));
}

/* In [0, most], all equally likely: draws from the last, incomplete run of values are dropped. */
static uint64_t draw_up_to(random_stream *stream, uint64_t most) {
    if (most == UINT64_MAX) return random_bits(stream);
    for (;;) {
        uint64_t bits = random_bits(stream), draw = bits % (most + 1);
        if (bits - draw <= UINT64_MAX - most) return draw;
    }
}

static int math_random(lua_State *L) {
    random_stream *stream = sandbox_of(L)->random;
    if (!stream)
        return luaL_error(
            L, "math.random cannot be used here: a draw would not be the same after a reload or a "
               "rewind. Draw in enter or update, and keep the result in self.");
    int arguments = lua_gettop(L);
    if (arguments == 0) return return_number(L, random_unit(stream));
    if (arguments > 2) return luaL_error(L, "wrong number of arguments to 'random'");

    lua_Integer low = arguments == 2 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, arguments);
    if (arguments == 1 && high == 0) {
        low = LUA_MININTEGER;
        high = LUA_MAXINTEGER;
    }
    luaL_argcheck(L, low <= high, arguments, "interval is empty");
    uint64_t draw = draw_up_to(stream, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(L, (lua_Integer)((uint64_t)low + draw));
    return 1;
}

void sandbox_add_math(lua_State *L) {
    static const char *const ADOPTED[] = {
        "abs",        "ceil", "deg", "floor", "fmod", "huge",      "max",  "maxinteger", "min",
        "mininteger", "modf", "pi",  "rad",   "sqrt", "tointeger", "type", "ult",        NULL};
    static const luaL_Reg FUNCTIONS[] = {
        {"acos", math_acos}, {"asin", math_asin}, {"atan", math_atan}, {"cos", math_cos},
        {"exp", math_exp},   {"log", math_log},   {"pow", math_pow},   {"random", math_random},
        {"sin", math_sin},   {"tan", math_tan},   {NULL, NULL},
    };
    sandbox_adopt(L, luaopen_math, ADOPTED);
    luaL_setfuncs(L, FUNCTIONS, 0);
}
