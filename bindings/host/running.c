/* Stepping, reloading and saving a world, and reading what came of it. */
#include "host/host.h"

#include <inttypes.h>

enum { KEPT_EVENTS = 10000 };

static void push_event(lua_State *L, skulk_world *handle, int index, const skulk_event *news) {
    push_place_in(L, handle->sim->world, (place){news->x, news->y, news->z}, 6);
    set_text(L, "kind", news->kind);
    set_text(L, "detail", news->detail);
    set_number(L, "amount", news->amount);
    lua_pushinteger(L, news->tick);
    lua_setfield(L, -2, "tick");
    push_agent_name(L, news->agent.id, handle);
    lua_setfield(L, -2, "agent");
    push_agent_name(L, news->other.id, handle);
    lua_setfield(L, -2, "other");
    const value *data = NULL;
    check_status(L, handle, api_event_data(handle, index, &data));
    if (data)
        push_plain(L, handle, data);
    else
        lua_pushstring(L, news->text);
    lua_setfield(L, -2, "data");
}

/* Of the list on top, so that a program that never reads events does not fill up with them. */
static void drop_older_events(lua_State *L) {
    for (int i = 1; i <= KEPT_EVENTS; i++) {
        lua_rawgeti(L, -1, KEPT_EVENTS + i);
        lua_rawseti(L, -2, i);
        lua_pushnil(L);
        lua_rawseti(L, -2, KEPT_EVENTS + i);
    }
}

static int step_by(lua_State *L, double ticks) {
    skulk_world *handle = check_world(L);
    luaL_argcheck(L, ticks >= 0 && ticks < NEVER, 2, "it must be finite, and 0 or more");
    lua_getiuservalue(L, 1, 1);
    skulk_event news = {.size = sizeof news};
    for (int left = (int)ticks; left > 0; left--) {
        check_status(L, handle, skulk_world_step(handle));
        for (int i = 0; skulk_world_event(handle, i, &news); i++) {
            if (lua_rawlen(L, -1) == (size_t)2 * KEPT_EVENTS) drop_older_events(L);
            push_event(L, handle, i, &news);
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
    }
    return 0;
}

static int world_step(lua_State *L) {
    return step_by(L, (double)luaL_optinteger(L, 2, 1));
}

static int world_run(lua_State *L) {
    return step_by(L, floor(luaL_checknumber(L, 2) * SKULK_TICKS_PER_SECOND + 0.5));
}

static int world_tick(lua_State *L) {
    lua_pushinteger(L, skulk_world_tick(check_world(L)));
    return 1;
}

static int world_outcome(lua_State *L) {
    lua_pushstring(L, skulk_world_outcome(check_world(L)));
    return 1;
}

static int world_objective(lua_State *L) {
    lua_pushstring(L, skulk_world_objective(check_world(L)));
    return 1;
}

static int world_events(lua_State *L) {
    check_world(L);
    lua_getiuservalue(L, 1, 1);
    lua_newtable(L);
    lua_setiuservalue(L, 1, 1);
    return 1;
}

static int world_reload(lua_State *L) {
    skulk_world *handle = check_world(L);
    bool reloaded = skulk_world_reload(handle, NULL) == SKULK_OK;
    lua_pushboolean(L, reloaded);
    if (reloaded) return 1;
    lua_pushstring(L, skulk_world_error(handle));
    return 2;
}

static int world_set_level(lua_State *L) {
    skulk_world *handle = check_world(L);
    check_status(L, handle, skulk_world_set_level(handle, luaL_checkstring(L, 2), NULL));
    return 0;
}

static int push_reports(lua_State *L, skulk_severity wanted) {
    skulk_world *handle = check_world(L);
    check_status(L, handle, skulk_world_audit(handle));
    lua_newtable(L);
    skulk_report each = {.size = sizeof each};
    for (int i = 0, count = 0; skulk_world_report(handle, i, &each); i++) {
        if (each.severity != wanted) continue;
        lua_pushstring(L, each.message);
        lua_pushfstring(L, each.count > 1 ? " (%d times)" : "", each.count);
        lua_pushfstring(L, each.traceback[0] ? "\n%s" : "", each.traceback);
        lua_concat(L, 3);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int world_errors(lua_State *L) {
    return push_reports(L, SKULK_ERROR);
}

static int world_warnings(lua_State *L) {
    return push_reports(L, SKULK_WARNING);
}

static int world_glitches(lua_State *L) {
    skulk_world *handle = check_world(L);
    const char *kind;
    lua_newtable(L);
    for (int i = 0, count; skulk_world_glitches(handle, i, &kind, &count); i++) {
        lua_pushinteger(L, count);
        lua_setfield(L, -2, kind);
    }
    return 1;
}

static int world_hash(lua_State *L) {
    skulk_world *handle = check_world(L);
    uint64_t hash = 0;
    check_status(L, handle, skulk_world_hash(handle, &hash));
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    lua_pushstring(L, text);
    return 1;
}

static int world_save(lua_State *L) {
    skulk_world *handle = check_world(L);
    const void *save = NULL;
    size_t size = 0;
    check_status(L, handle, skulk_world_save(handle, &save, &size));
    lua_pushlstring(L, save, size);
    return 1;
}

static int world_usage(lua_State *L) {
    skulk_world *handle = check_world(L);
    skulk_usage usage = {0};
    check_status(L, handle, skulk_world_usage(handle, true, &usage));
    lua_pushinteger(L, (lua_Integer)usage.bytes);
    lua_pushinteger(L, (lua_Integer)usage.lua_bytes);
    return 2;
}

const luaL_Reg RUNNING_METHODS[] = {
    {"step", world_step},
    {"run", world_run},
    {"tick", world_tick},
    {"outcome", world_outcome},
    {"events", world_events},
    {"reload", world_reload},
    {"set_level", world_set_level},
    {"errors", world_errors},
    {"warnings", world_warnings},
    {"glitches", world_glitches},
    {"hash", world_hash},
    {"save", world_save},
    {"usage", world_usage},
    {"objective", world_objective},
    {NULL, NULL},
};
