/* The `agent` and `level` that scripts are given. Each carries its owner's Lua data. */
#ifndef SKULK_SCRIPT_HANDLES_H
#define SKULK_SCRIPT_HANDLES_H

#include "script/scripts.h"

/* What a handle holds. */
enum {
    HELD_MEMORY = 1,
    HELD_SPAWN_PARAMS, /* by module, then by param; may be nil */
    HELD_TWEAKS,       /* the same; the level's apply to everyone */
    HELD_PARAM_CACHE,
    HELD_FIRST_SEAT,
    HELD_VALUES = HELD_FIRST_SEAT + SEATS - 1
};

/* Whether scripts write to it: the memory, or a `self`. */
static inline bool handles_is_data(int held) {
    return held == HELD_MEMORY || held >= HELD_FIRST_SEAT;
}

typedef struct handle {
    const void *tag;
    agent_id id;
    name latest_module; /* to blame for what is found in its data; may be NULL */

    /* Its share of what all scripts have in common. */
    int names_made;
    float kilobytes_sharing; /* allocated in callbacks that had the shared table */
    int sent_in, sent;       /* a tick, and how many messages in it */
} handle;

/* Makes the metatables, and the level's handle. */
void handles_open(scripts *s);

/* Makes a new agent's handle, with an empty memory. */
void handles_add(scripts *s, agent_id id);
void handles_remove(scripts *s, agent_id id);

/* NOBODY gives the level's. An agent that has gone gives one that says so when it is used. */
void handles_push(scripts *s, agent_id id);
handle *handles_push_and_get(scripts *s, agent_id id);

/* The same, for one whose script is about to run. Nearly all that a script asks, it asks of its own
 * agent. So one handle at a time has a metatable by which Lua finds its methods, and its memory
 * after the first time, with no call into C. Scripts cannot tell the difference. */
handle *handles_push_favored(scripts *s, agent_id id);

/* For whenever an agent's turn begins or ends, which changes what its memory looks like. */
void handles_set_turn(scripts *s, turn next);

/* Starts a problem at the module that last ran for it. */
void handles_blame(const scripts *s, const handle *owner, problem *out);

/* Pushes one of the values that the handle at `index` holds, and returns its type. */
int handles_get_held(lua_State *L, int index, int held);

/* Replaces the handle on top with several of those, in turn. */
void handles_replace_with_held(lua_State *L, const int *held, int count);

/* Pops a value, for the handle at `index` to hold. */
void handles_set_held(lua_State *L, int index, int held);

/* NOBODY for any other value. Works in any Lua state. */
agent_id handles_to_agent(lua_State *L, int index);

bool handles_is_level(lua_State *L, int index);

/* A quick test for the usual first argument: the agent whose script is running. It may miss one. */
static inline bool handles_is_running(lua_State *L, int index) {
    const struct handle *running = scripts_of(L)->running;
    return running && lua_touserdata(L, index) == running;
}

/* Raises unless the argument is an agent that is still in the world. */
agent_id handles_check(lua_State *L, int index);

/* The same; and the running script must be entitled to know about that agent. It is, about its own
 * agent and that agent's allies. The level's script is, about everyone. */
agent_id handles_check_known(lua_State *L, int index);

/* Replaces the table on top with what a script sees of it: all of a module's params, or one. */
void handles_view_params(lua_State *L, bool all);

/* Replaces the table on top with the metatable of a `self` that has those params. */
void handles_make_self_metatable(lua_State *L, name module);
bool handles_is_self_metatable(lua_State *L, int index);

/* Whose params a `self` has. NULL if it has none. */
name handles_module_of_self(lua_State *L, int index);

#endif
