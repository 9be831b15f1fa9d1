/* Running scripts' callbacks: the Lua side of world/callbacks.h. */
#ifndef SKULK_SCRIPT_CALLS_H
#define SKULK_SCRIPT_CALLS_H

#include "script/scripts.h"

callbacks calls_interface(scripts *s);

/* Reports a fault that did not come from raising. */
void calls_report(void *self, const callback *what, const problem *cause);

/* Pushes { x, y, facing, peek }. */
void calls_push_post(lua_State *L, const post *spot);

/* Sets a field of the table on top. A NULL text, or nobody, sets nothing. */
void set_number_field(lua_State *L, const char *key, double number);
void set_flag_field(lua_State *L, const char *key, bool flag);
void set_text_field(lua_State *L, const char *key, const char *text);
void set_agent_field(lua_State *L, const char *key, agent_id id);
void set_place_fields(lua_State *L, const world *w, place at);

/* Pushes { x, y }, with room for `more` fields. It has a z too, unless that is 0 on a flat level.
 * The first is for a Lua state that is not the scripts'. */
void push_place_in(lua_State *L, const world *w, place at, int more);
void push_place(lua_State *L, place at, int more);

#endif
