/* The methods that change a world. Each names its arguments, and submits them as a command. */
#include "host/host.h"
#include "script/arguments.h"

#include <string.h>

/* A place may stand for the two arguments "x" and "y". */
static int submit_arguments(lua_State *L, const char *command, const char *const *keys) {
    host_world *host = check_host(L);
    int given = lua_gettop(L);
    lua_newtable(L);
    for (int index = 2; *keys && index <= given; index++, keys++) {
        if (strcmp(*keys, "x") == 0 && lua_istable(L, index)) {
            const world *w = check_world(L)->sim->world;
            set_place(L, w, check_place_in(L, w, index));
            keys++;
        } else {
            lua_pushvalue(L, index);
            lua_setfield(L, -2, *keys);
        }
    }
    submit_table(L, host, command);
    return 0;
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static int world_spawn(lua_State *L) {
    host_world *host = check_host(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    submit_table(L, host, "spawn");
    push_agent_name(L, host->world->sim->newest, host->world);
    return 1;
}

static int world_populate(lua_State *L) {
    return submit_arguments(L, "populate", KEYS("archetype", "count"));
}

static int world_remove(lua_State *L) {
    return submit_arguments(L, "remove", KEYS("agent"));
}

static int world_teleport(lua_State *L) {
    return submit_arguments(L, "teleport", KEYS("agent", "x", "y", "facing"));
}

static int world_input(lua_State *L) {
    return submit_arguments(L, "input", KEYS("agent", "input"));
}

static int world_set_bot(lua_State *L) {
    return submit_arguments(L, "set_bot", KEYS("agent", "bot"));
}

static int world_noise(lua_State *L) {
    return submit_arguments(L, "noise", KEYS("kind", "x", "y", "agent"));
}

static int world_damage(lua_State *L) {
    return submit_arguments(L, "damage", KEYS("agent", "amount", "by", "kind"));
}

static int world_send(lua_State *L) {
    return submit_arguments(L, "send", KEYS("agent", "kind", "data"));
}

static int world_set_cell(lua_State *L) {
    return submit_arguments(L, "set_cell", KEYS("column", "row", "symbol", "storey"));
}

static int world_set_lamp(lua_State *L) {
    return submit_arguments(L, "set_lamp", KEYS("lamp", "on", "broken"));
}

static int world_set_param(lua_State *L) {
    return submit_arguments(L, "set_param", KEYS("param", "value", "agent"));
}

static int world_force(lua_State *L) {
    return submit_arguments(L, "force", KEYS("agent", "skill"));
}

static int world_console(lua_State *L) {
    submit_arguments(L, "console", KEYS("code", "agent"));
    lua_pushstring(L, api_console_answer(check_world(L)));
    return 1;
}

const luaL_Reg COMMAND_METHODS[] = {
    {"force", world_force},         {"console", world_console},   {"spawn", world_spawn},
    {"populate", world_populate},   {"remove", world_remove},     {"teleport", world_teleport},
    {"input", world_input},         {"set_bot", world_set_bot},   {"noise", world_noise},
    {"damage", world_damage},       {"send", world_send},         {"set_cell", world_set_cell},
    {"set_param", world_set_param}, {"set_lamp", world_set_lamp}, {NULL, NULL},
};
