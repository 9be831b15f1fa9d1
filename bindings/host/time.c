/* Going back, and recording. */
#include "host/host.h"

static skulk_timeline check_timeline(lua_State *L) {
    skulk_timeline line = {0};
    if (!skulk_world_timeline(check_world(L), &line))
        luaL_error(L, "this world keeps no history. Make it without history = false.");
    return line;
}

/* The unread events are of a time that has been left. */
static int seek_to(lua_State *L, int tick) {
    skulk_world *handle = check_world(L);
    check_status(L, handle, skulk_world_seek(handle, tick));
    lua_newtable(L);
    lua_setiuservalue(L, 1, 1);
    return 0;
}

static int world_seek(lua_State *L) {
    check_timeline(L);
    lua_Integer tick = luaL_checkinteger(L, 2);
    luaL_argcheck(L, tick >= -NEVER && tick <= NEVER, 2, "that tick is not in the history");
    return seek_to(L, (int)tick);
}

static int world_rewind(lua_State *L) {
    skulk_timeline line = check_timeline(L);
    double seconds = luaL_checknumber(L, 2);
    luaL_argcheck(L, seconds >= 0, 2, "it must be 0 or more");
    int tick = max_int(line.now - ticks_from(seconds), line.first);
    return tick == line.now ? 0 : seek_to(L, tick);
}

static void set_integer(lua_State *L, const char *key, lua_Integer number) {
    lua_pushinteger(L, number);
    lua_setfield(L, -2, key);
}

static int world_history(lua_State *L) {
    skulk_timeline line = check_timeline(L);
    lua_newtable(L);
    set_integer(L, "first", line.first);
    set_integer(L, "last", line.last);
    set_integer(L, "bytes", (lua_Integer)skulk_world_history_size(check_world(L)));
    if (line.departed) set_integer(L, "departed", line.departed);
    set_text(L, "departer", line.departer);
    set_text(L, "lacking", line.lacking);
    set_flag(L, "cut_short", line.cut_short);
    return 1;
}

static int world_markers(lua_State *L) {
    int count;
    const skulk_marker *all = skulk_world_markers(check_world(L), &count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_createtable(L, 0, 4);
        set_integer(L, "tick", all[i].tick);
        set_text(L, "kind", MARKER_WORDS[all[i].kind]);
        set_text(L, "agent", all[i].agent);
        set_text(L, "detail", all[i].detail);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int world_note(lua_State *L) {
    skulk_world *handle = check_world(L);
    check_status(L, handle, skulk_world_note(handle, luaL_checkstring(L, 2)));
    return 0;
}

static int world_record(lua_State *L) {
    skulk_world *handle = check_world(L);
    check_status(L, handle, skulk_world_record(handle, luaL_optstring(L, 2, NULL)));
    return 0;
}

const luaL_Reg TIME_METHODS[] = {
    {"seek", world_seek},
    {"rewind", world_rewind},
    {"history", world_history},
    {"markers", world_markers},
    {"note", world_note},
    {"record", world_record},
    {NULL, NULL},
};
