#include "script/arguments.h"

#include "sandbox/view.h"
#include "script/fields.h"
#include "script/handles.h"
#include "world/space.h"

agent_id arguments_own(lua_State *L, int index) {
    const scripts *s = scripts_of(L);
    agent_id id = handles_check(L, index), asker = s->turn.agent;
    if (id != asker && asker != NOBODY)
        luaL_error(L, "only %s's own scripts can do that. Send it a message instead.",
                   world_agent(s->world, id)->name);
    return id;
}

agent_id arguments_actor(lua_State *L, int index) {
    agent_id id = arguments_own(L, index);
    if (scripts_of(L)->turn.question)
        luaL_error(L, scripts_of(L)->turn.call->seat == SEAT_RULE
                          ? "a rule only answers, and may not act. Act in a handler instead."
                          : "this callback only answers, and may change nothing");
    return id;
}

/* By its key, or else by its position, as in a level's waypoints. */
static double coordinate(lua_State *L, int index, const char *key, int position) {
    lua_pushstring(L, key);
    if (view_rawget(L, index) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushinteger(L, position);
        view_rawget(L, index);
    }
    double number = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    luaL_argcheck(L, fabs(number) <= FARTHEST, index, "a place needs a finite x and y");
    lua_pop(L, 1);
    return number;
}

static int get_coordinate(lua_State *L, int index, const char *key) {
    push_name(L, key);
    return lua_rawget(L, index);
}

/* Nearly every place is a plain table with an x, a y and perhaps a z. */
static bool read_usual_place(lua_State *L, int index, place *out) {
    if (!lua_istable(L, index)) return false;
    int x = get_coordinate(L, index, "x"), y = get_coordinate(L, index, "y");
    int z = get_coordinate(L, index, "z");
    *out = (place){lua_tonumber(L, -3), lua_tonumber(L, -2),
                   z == LUA_TNIL ? NAN : lua_tonumber(L, -1)};
    lua_pop(L, 3);
    return x == LUA_TNUMBER && y == LUA_TNUMBER && fabs(out->x) <= FARTHEST &&
           fabs(out->y) <= FARTHEST &&
           (z == LUA_TNIL || (z == LUA_TNUMBER && fabs(out->z) <= FARTHEST));
}

static place read_any_place(lua_State *L, int index) {
    luaL_argexpected(L, lua_istable(L, index) || view_is(L, index), index, "a table with x and y");
    double x = coordinate(L, index, "x", 1);
    double y = coordinate(L, index, "y", 2);
    lua_pushliteral(L, "z");
    int type = view_rawget(L, index);
    if (type == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushinteger(L, 3);
        type = view_rawget(L, index);
    }
    double z = type == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    luaL_argcheck(L, type == LUA_TNIL || fabs(z) <= FARTHEST, index,
                  "the z of a place must be a finite number");
    lua_pop(L, 1);
    return (place){x, y, z};
}

static place on_a_floor(const world *w, place at) {
    return isnan(at.z) ? space_lowest(w, place_xy(at)) : at;
}

place check_place_in(lua_State *L, const world *w, int index) {
    return on_a_floor(w, read_any_place(L, index));
}

place check_place(lua_State *L, int index) {
    place at;
    if (!read_usual_place(L, lua_absindex(L, index), &at)) at = read_any_place(L, index);
    return on_a_floor(scripts_of(L)->world, at);
}
