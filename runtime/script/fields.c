#include "script/fields.h"

#include "script/handles.h"

void set_number_field(lua_State *L, const char *key, double number) {
    push_name(L, key);
    lua_pushnumber(L, number);
    lua_rawset(L, -3);
}

void set_flag_field(lua_State *L, const char *key, bool flag) {
    push_name(L, key);
    lua_pushboolean(L, flag);
    lua_rawset(L, -3);
}

void set_text_field(lua_State *L, const char *key, const char *text) {
    if (!text) return;
    push_name(L, key);
    lua_pushstring(L, text);
    lua_rawset(L, -3);
}

void set_name_field(lua_State *L, const char *key, const char *constant) {
    if (!constant) return;
    push_name(L, key);
    push_name(L, constant);
    lua_rawset(L, -3);
}

void set_agent_field(lua_State *L, const char *key, agent_id id) {
    if (id == NOBODY) return;
    push_name(L, key);
    handles_push(scripts_of(L), id);
    lua_rawset(L, -3);
}

void push_place(lua_State *L, place at, int more) {
    bool has_z = at.z != 0 || scripts_of(L)->world->storeys;
    lua_createtable(L, 0, 2 + has_z + more);
    set_number_field(L, "x", at.x);
    set_number_field(L, "y", at.y);
    if (has_z) set_number_field(L, "z", at.z);
}
