/* require "skulk": what the module's files share. */
#ifndef SKULK_BINDINGS_HOST_H
#define SKULK_BINDINGS_HOST_H

#include "api/api.h"

#define WORLD_TYPE "skulk.World"

/* The userdata of a world. Its one user value is the list of events not yet read. */
typedef struct host_world {
    skulk_world *world; /* NULL once closed */
    memory memory;      /* for `bytes`, which is needed before there is a world */
    writer bytes;
} host_world;

host_world *check_host(lua_State *L);
skulk_world *check_world(lua_State *L);

/* Raises with the world's error unless all went well. */
void check_status(lua_State *L, const skulk_world *handle, skulk_status status);

/* The agent that the argument names. */
skulk_agent check_agent_name(lua_State *L, int index);

/* Replaces `host->bytes` with a Lua value as plain data. */
void write_plain(lua_State *L, host_world *host, int index, const char *key, const char *root);

/* Submits the table on top of the stack as a command, and pops it. */
void submit_table(lua_State *L, host_world *host, const char *command);

/* Pushes plain data, with agents as their names. */
void push_plain(lua_State *L, skulk_world *handle, const value *v);
void push_agent_name(lua_State *L, uint32_t id, void *handle);

/* Each sets a field of the table on top. A place has no z where that is 0 on a flat level. */
void set_number(lua_State *L, const char *key, double number);
void set_flag(lua_State *L, const char *key, bool flag);
void set_text(lua_State *L, const char *key, const char *text);
void set_place(lua_State *L, const world *w, place at);

/* Pushes a place, with room for `more` fields. */
void push_place_in(lua_State *L, const world *w, place at, int more);

extern const luaL_Reg RUNNING_METHODS[], COMMAND_METHODS[], QUERY_METHODS[], TIME_METHODS[];

#endif
