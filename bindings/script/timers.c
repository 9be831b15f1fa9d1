/* Named timers. An agent and the level have the same methods. */
#include "brain/timers.h"
#include "script/binding.h"

static const double LONGEST_TIMER = 1e6;

/* A script has timers of its own only on the handle that it runs for. */
static timer_ref check_timer(lua_State *L, bool changing) {
    const turn *now = &scripts_of(L)->turn;
    agent_id whose = NOBODY;
    if (!handles_is_running(L, 1) && handles_is_level(L, 1))
        (changing ? check_level : check_level_asked)(L);
    else
        whose = (changing ? check_actor(L) : check_known(L)).id;
    bool own = now->call && now->agent == whose;
    return (timer_ref){whose, own ? now->call->seat : SEAT_NONE, check_name(L, 2)};
}

static double opt_seconds(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? 0 : clamp(check_finite(L, index), 0, LONGEST_TIMER);
}

static int start_timer(lua_State *L) {
    timer_ref which = check_timer(L, true);
    double seconds = opt_seconds(L, 3), ago = opt_seconds(L, 4);
    timers_start(sim_of(L)->brains, which, seconds, ago);
    return 0;
}

static int stop_timer(lua_State *L) {
    timers_stop(sim_of(L)->brains, check_timer(L, true));
    return 0;
}

static int time_left(lua_State *L) {
    lua_pushnumber(L, timers_read(sim_of(L)->brains, check_timer(L, false), false).left);
    return 1;
}

static int since(lua_State *L) {
    lua_pushnumber(L, timers_read(sim_of(L)->brains, check_timer(L, false), false).since);
    return 1;
}

static int every(lua_State *L) {
    brains *all = sim_of(L)->brains;
    timer_ref which = check_timer(L, true);
    double seconds = check_between(L, 3, 0, LONGEST_TIMER);
    bool due = timers_read(all, which, true).since > seconds - TICK_SECONDS / 2;
    if (due) timers_start(all, which, seconds, 0);
    lua_pushboolean(L, due);
    return 1;
}

static int how_long(lua_State *L) {
    brains *all = sim_of(L)->brains;
    timer_ref which = check_timer(L, true);
    luaL_checkany(L, 3);
    double seconds = timers_read(all, which, true).since;
    bool holds = lua_toboolean(L, 3), held = !isinf(seconds);
    if (holds && !held) timers_start(all, which, 0, 0);
    if (held && !holds) timers_stop(all, which);
    lua_pushnumber(L, holds && held ? seconds : 0);
    return 1;
}

const luaL_Reg TIMER_METHODS[] = {
    {"start_timer", start_timer},
    {"stop_timer", stop_timer},
    {"time_left", time_left},
    {"since", since},
    {"every", every},
    {"how_long", how_long},
    {NULL, NULL},
};
