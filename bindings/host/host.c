#include "host/host.h"

#include "script/plain.h"

host_world *check_host(lua_State *L) {
    host_world *host = luaL_checkudata(L, 1, WORLD_TYPE);
    if (!host->world) luaL_error(L, "this world has been closed");
    return host;
}

skulk_world *check_world(lua_State *L) {
    return check_host(L)->world;
}

void check_status(lua_State *L, const skulk_world *handle, skulk_status status) {
    if (status != SKULK_OK) luaL_error(L, "%s", skulk_world_error(handle));
}

skulk_agent check_agent_name(lua_State *L, int index) {
    skulk_world *handle = check_world(L);
    const char *wanted = luaL_checkstring(L, index);
    skulk_agent found = skulk_world_find_agent(handle, wanted);
    if (found.id == NOBODY) luaL_error(L, "there is no agent \"%s\"", wanted);
    return found;
}

static bool try_write(lua_State *L, host_world *host, int index, const char *key, const char *root,
                      plain_flaws *flaws) {
    jmp_buf escape;
    host->memory.escape = &escape;
    if (setjmp(escape)) return false;
    host->bytes.size = 0;
    plain_write(L, index, &host->bytes, key, &(plain_options){root, .most_bytes = LARGEST_SAVE},
                flaws);
    return true;
}

void write_plain(lua_State *L, host_world *host, int index, const char *key, const char *root) {
    plain_flaws flaws = {0};
    bool written = try_write(L, host, index, key, root, &flaws);
    host->memory.escape = NULL;
    if (!written) luaL_error(L, "out of memory");
    if (flaws.lost) luaL_error(L, "%s, but it must be plain data", flaws.first.message);
}

void submit_table(lua_State *L, host_world *host, const char *command) {
    write_plain(L, host, -1, command, command);
    lua_pop(L, 1);
    check_status(L, host->world, api_submit(host->world, host->bytes.bytes, host->bytes.size));
}

void push_agent_name(lua_State *L, uint32_t id, void *handle) {
    const world *w = ((const skulk_world *)handle)->sim->world;
    lua_pushstring(L, world_has(w, id) ? world_agent(w, id)->name : NULL);
}

void push_plain(lua_State *L, skulk_world *handle, const value *v) {
    plain_push(L, v, push_agent_name, handle);
}

void set_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

void set_flag(lua_State *L, const char *key, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

void set_place(lua_State *L, const world *w, place at) {
    set_number(L, "x", at.x);
    set_number(L, "y", at.y);
    if (at.z != 0 || w->storeys) set_number(L, "z", at.z);
}

void push_place_in(lua_State *L, const world *w, place at, int more) {
    lua_createtable(L, 0, 3 + more);
    set_place(L, w, at);
}
