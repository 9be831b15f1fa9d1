/* Filling in the tables that scripts are given. */
#ifndef SKULK_SCRIPT_FIELDS_H
#define SKULK_SCRIPT_FIELDS_H

#include "script/scripts.h"

/* Pushes a literal or a name; nil for NULL. */
static inline void push_name(lua_State *L, const char *constant) {
    if (constant)
        spellings_push(&scripts_of(L)->spellings, L, constant);
    else
        lua_pushnil(L);
}

/* Each sets a field of a new table on top, whose key is a literal or a name. A NULL text, or
 * nobody, sets nothing. */
void set_number_field(lua_State *L, const char *key, double number);
void set_flag_field(lua_State *L, const char *key, bool flag);
void set_text_field(lua_State *L, const char *key, const char *text);
void set_name_field(lua_State *L, const char *key, const char *constant);
void set_agent_field(lua_State *L, const char *key, agent_id id);

/* Pushes { x, y }, with room for `more` fields. It has a z too, unless that is 0 on a flat level.
 */
void push_place(lua_State *L, place at, int more);

#endif
