#include "script/handles.h"

#include "sandbox/ordered.h"
#include "sandbox/view.h"
#include "script/fields.h"
#include "script/library.h"
#include "world/rules.h"

#include <string.h>

enum { SUGGESTION_COST = 20000 };

static const char AGENT_TAG = 'a', LEVEL_TAG = 'l';

static const view_rules PARAMS_VIEW = {"params are read-only", "param"};
static const view_rules QUESTION_VIEW = {"this callback only answers, and may change nothing",
                                         NULL};

static const handle *to_handle(lua_State *L, int index, const char *kind) {
    const handle *found = lua_touserdata(L, index);
    return found && lua_rawlen(L, index) == sizeof(handle) && found->tag == kind ? found : NULL;
}

agent_id handles_to_agent(lua_State *L, int index) {
    const handle *found = to_handle(L, index, &AGENT_TAG);
    return found ? found->id : NOBODY;
}

bool handles_is_level(lua_State *L, int index) {
    return to_handle(L, index, &LEVEL_TAG) != NULL;
}

agent_id handles_check(lua_State *L, int index) {
    if (handles_is_running(L, index)) return scripts_of(L)->turn.agent;
    agent_id id = handles_to_agent(L, index);
    if (id == NOBODY && index == 1)
        luaL_error(L, "call an agent's methods with a colon: agent:name()");
    if (id == NOBODY) luaL_typeerror(L, index, "agent");
    if (!world_has(scripts_of(L)->world, id))
        luaL_error(L, "this agent has been removed from the world. Ask agent:alive() first.");
    return id;
}

agent_id handles_check_known(lua_State *L, int index) {
    const scripts *s = scripts_of(L);
    const world *w = s->world;
    agent_id id = handles_check(L, index), asker = s->turn.agent;
    if (id != asker && asker != NOBODY && id != s->turn.call->subject &&
        world_relation(w, world_agent(w, asker), world_agent(w, id)) != RELATION_ALLY)
        luaL_error(L, "%s knows only what it has perceived of %s. Use agent:contact(other).",
                   world_agent(w, asker)->name, world_agent(w, id)->name);
    return id;
}

/* What most agents hold has a user value to itself: the memory, the params, and the seats of a
 * skill, two behaviors and a monitor. The rest share a table, which is made when it is first
 * needed. */
enum { FIRST_MONITOR_SEAT = 4, SELDOM_HELD = 7, USER_VALUES = SELDOM_HELD };

static const uint8_t USER_VALUE_OF[HELD_VALUES + 1] = {
    [HELD_MEMORY] = 1,
    [HELD_FIRST_SEAT] = 2,
    [HELD_FIRST_SEAT + 1] = 3,
    [HELD_FIRST_SEAT + 2] = 4,
    [HELD_FIRST_SEAT + FIRST_MONITOR_SEAT] = 5,
    [HELD_PARAM_CACHE] = 6,
};

int handles_get_held(lua_State *L, int index, int held) {
    if (USER_VALUE_OF[held]) return lua_getiuservalue(L, index, USER_VALUE_OF[held]);
    if (lua_getiuservalue(L, index, SELDOM_HELD) != LUA_TTABLE) return LUA_TNIL;
    int type = lua_rawgeti(L, -1, held);
    lua_replace(L, -2);
    return type;
}

void handles_replace_with_held(lua_State *L, const int *held, int count) {
    int owner = lua_gettop(L);
    bool has_more = lua_getiuservalue(L, owner, SELDOM_HELD) == LUA_TTABLE;
    lua_pop(L, 1);
    for (int i = 0; i < count; i++) {
        if (has_more || USER_VALUE_OF[held[i]])
            handles_get_held(L, owner, held[i]);
        else
            lua_pushnil(L);
    }
    lua_remove(L, owner);
}

static void drop_memory_member(scripts *s) {
    if (s->memory_member == MEMBER_NONE) return;
    s->memory_member = MEMBER_NONE;
    scripts_push_fixture(s, FIXTURE_FAVORED_MEMBERS);
    push_name(s->L, "memory");
    lua_pushnil(s->L);
    lua_rawset(s->L, -3);
    lua_pop(s->L, 1);
}

void handles_set_held(lua_State *L, int index, int held) {
    if (held == HELD_MEMORY) drop_memory_member(scripts_of(L));
    if (USER_VALUE_OF[held]) {
        lua_setiuservalue(L, index, USER_VALUE_OF[held]);
        return;
    }
    index = lua_absindex(L, index);
    int given = lua_gettop(L);
    if (lua_getiuservalue(L, index, SELDOM_HELD) != LUA_TTABLE && !lua_isnil(L, given)) {
        lua_newtable(L);
        lua_copy(L, -1, -2);
        lua_setiuservalue(L, index, SELDOM_HELD);
    }
    if (lua_istable(L, -1)) {
        lua_pushvalue(L, given);
        lua_rawseti(L, -2, held);
    }
    lua_settop(L, given - 1);
}

static handle *push_new_handle(scripts *s, agent_id id, int held_values) {
    handle *made = lua_newuserdatauv(s->L, sizeof(handle), held_values);
    *made = (handle){id == NOBODY ? &LEVEL_TAG : &AGENT_TAG, .id = id};
    scripts_push_fixture(s, id == NOBODY ? FIXTURE_LEVEL_METATABLE : FIXTURE_AGENT_METATABLE);
    lua_setmetatable(s->L, -2);
    return made;
}

static int place_of(agent_id id) {
    return id == NOBODY ? 0 : slot_of(id) + 1;
}

static void favor_nobody(scripts *s) {
    if (!s->favored) return;
    s->favored = s->running = NULL;
    drop_memory_member(s);
    scripts_push_fixture(s, FIXTURE_FAVORED);
    scripts_push_fixture(s, FIXTURE_AGENT_METATABLE);
    lua_setmetatable(s->L, -2);
    lua_pushboolean(s->L, false);
    lua_rawseti(s->L, LUA_REGISTRYINDEX, s->fixtures[FIXTURE_FAVORED]);
    lua_pop(s->L, 1);
}

handle *handles_push_favored(scripts *s, agent_id id) {
    bool changes = world_has(s->world, id) && !(s->favored && s->favored->id == id);
    if (!changes) return handles_push_and_get(s, id);
    favor_nobody(s);
    s->favored = handles_push_and_get(s, id);
    scripts_push_fixture(s, FIXTURE_FAVORED_METATABLE);
    lua_setmetatable(s->L, -2);
    lua_pushvalue(s->L, -1);
    lua_rawseti(s->L, LUA_REGISTRYINDEX, s->fixtures[FIXTURE_FAVORED]);
    return s->favored;
}

/* How the turn's own agent sees its memory. */
static memory_member member_for(const turn *now) {
    return now->question && now->call->seat != SEAT_RULE ? MEMBER_VIEW : MEMBER_TABLE;
}

void handles_set_turn(scripts *s, turn next) {
    s->turn = next;
    s->running = next.running && s->favored && s->favored->id == next.agent ? s->favored : NULL;
    if (next.running && (!s->running || s->memory_member != member_for(&next)))
        drop_memory_member(s);
}

void handles_add(scripts *s, agent_id id) {
    favor_nobody(s);
    scripts_push_fixture(s, FIXTURE_HANDLES);
    push_new_handle(s, id, USER_VALUES);
    lua_newtable(s->L);
    handles_set_held(s->L, -2, HELD_MEMORY);
    lua_rawseti(s->L, -2, place_of(id));
    lua_pop(s->L, 1);
}

void handles_remove(scripts *s, agent_id id) {
    favor_nobody(s);
    /* Others may still hold the handle; they must not keep its data alive. */
    scripts_push_fixture(s, FIXTURE_GONE);
    handles_push(s, id);
    for (int i = 1; i <= USER_VALUES; i++) {
        lua_pushnil(s->L);
        lua_setiuservalue(s->L, -2, i);
    }
    lua_rawseti(s->L, -2, id);
    lua_pop(s->L, 1);
}

/* There is one handle even for an agent that has gone, since a script may use it as a key. */
void handles_push(scripts *s, agent_id id) {
    lua_State *L = s->L;
    if (s->favored && s->favored->id == id) {
        scripts_push_fixture(s, FIXTURE_FAVORED);
        return;
    }
    bool gone = id != NOBODY && !world_has(s->world, id);
    scripts_push_fixture(s, gone ? FIXTURE_GONE : FIXTURE_HANDLES);
    if (lua_rawgeti(L, -1, gone ? (lua_Integer)id : place_of(id)) == LUA_TNIL) {
        push_new_handle(s, id, 0);
        lua_copy(L, -1, -2);
        lua_rawseti(L, -3, id);
    }
    lua_replace(L, -2);
}

handle *handles_push_and_get(scripts *s, agent_id id) {
    handles_push(s, id);
    return lua_touserdata(s->L, -1);
}

void handles_blame(const scripts *s, const handle *owner, problem *out) {
    const value *module =
        owner->latest_module ? value_get(s->library->params, owner->latest_module) : NULL;
    value_fail(module, out, "%s", "");
}

/* ---- Fields ---- */

static int push_memory(lua_State *L, int owner) {
    handles_get_held(L, owner, HELD_MEMORY);
    if (member_for(&scripts_of(L)->turn) == MEMBER_VIEW)
        view_push(L, lua_gettop(L), &QUESTION_VIEW);
    return 1;
}

static int push_shared_memory(lua_State *L) {
    scripts_of(L)->turn.sharing = true;
    handles_push(scripts_of(L), NOBODY);
    return push_memory(L, lua_gettop(L));
}

/* The methods are the first upvalue. */
static int no_such_member(lua_State *L, const char *owner, const char *const *fields) {
    const char *typed = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "?";
    sandbox_charge(L, SUGGESTION_COST);
    lua_newtable(L);
    int members = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, lua_upvalueindex(1));)
        lua_setfield(L, members, lua_tostring(L, -2));
    lua_pushnil(L);
    if (!lua_next(L, members))
        return luaL_error(
            L, "%s has no methods. List skulk_stock_bindings() in the def's extensions.", owner);
    lua_settop(L, members);
    while (*fields) {
        lua_pushboolean(L, true);
        lua_setfield(L, members, *fields++);
    }
    problem text;
    problem_set(&text, NULL, 0, "%s has no \"%.60s\".", owner, typed);
    ordered_suggest_key(L, members, typed, &text);
    return luaL_error(L, "%s", text.message);
}

static const char *push_method_or_get_key(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return NULL;
    return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
}

static int agent_index(lua_State *L) {
    static const char *const FIELDS[] = {"memory", "shared", "name", "archetype", "faction", NULL};
    const char *key = push_method_or_get_key(L);
    if (!key) return 1;
    if (strcmp(key, "memory") == 0) {
        handles_push(scripts_of(L), handles_check_known(L, 1));
        return push_memory(L, lua_gettop(L));
    }
    if (strcmp(key, "shared") == 0) return push_shared_memory(L);
    const agent *a = world_agent(scripts_of(L)->world, handles_check(L, 1));
    const name texts[] = {NULL, NULL, a->name, a->archetype, a->faction};
    for (int i = 0; FIELDS[i]; i++)
        if (strcmp(key, FIELDS[i]) == 0) return lua_pushstring(L, texts[i]), 1;
    return no_such_member(L, "an agent", FIELDS);
}

/* For a key that the favored handle's table of members lacks. That table is the first argument. */
static int favored_index(lua_State *L) {
    scripts *s = scripts_of(L);
    scripts_push_fixture(s, FIXTURE_FAVORED);
    if (!s->running || lua_type(L, 2) != LUA_TSTRING || strcmp(lua_tostring(L, 2), "memory") != 0) {
        lua_replace(L, 1);
        return agent_index(L);
    }
    push_memory(L, 3);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -2);
    lua_rawset(L, 1);
    s->memory_member = member_for(&s->turn);
    return 1;
}

static int level_index(lua_State *L) {
    static const char *const FIELDS[] = {"memory", NULL};
    const char *key = push_method_or_get_key(L);
    if (!key) return 1;
    return strcmp(key, "memory") == 0 ? push_shared_memory(L)
                                      : no_such_member(L, "the level", FIELDS);
}

static int refuse_write(lua_State *L) {
    const char *owner = handles_is_level(L, 1) ? "level" : "agent";
    return luaL_error(L, "%s.%s cannot be set. Keep data in %s.memory, or in self.", owner,
                      lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "?", owner);
}

static int same_agent(lua_State *L) {
    lua_pushboolean(L, handles_to_agent(L, 1) != NOBODY &&
                           handles_to_agent(L, 1) == handles_to_agent(L, 2));
    return 1;
}

static int to_text(lua_State *L) {
    const world *w = scripts_of(L)->world;
    agent_id id = handles_to_agent(L, 1);
    if (id == NOBODY)
        lua_pushliteral(L, "level");
    else
        lua_pushstring(L, world_has(w, id) ? world_agent(w, id)->name : "(removed agent)");
    return 1;
}

static void fill_metatable(scripts *s, fixture metatable, fixture methods, lua_CFunction index) {
    static const luaL_Reg EVENTS[] = {
        {"__newindex", refuse_write}, {"__eq", same_agent}, {"__tostring", to_text}, {NULL, NULL}};
    lua_State *L = s->L;
    scripts_push_fixture(s, metatable);
    luaL_setfuncs(L, EVENTS, 0);
    scripts_push_fixture(s, methods);
    lua_pushcclosure(L, index, 1);
    lua_setfield(L, -2, "__index");
    lua_pushstring(L, metatable == FIXTURE_LEVEL_METATABLE ? "level" : "agent");
    lua_setfield(L, -2, "__name");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}

/* Puts the table of members in front of the function that the metatable has for `__index`. */
static void look_in_members_first(scripts *s) {
    lua_State *L = s->L;
    scripts_push_fixture(s, FIXTURE_FAVORED_METATABLE);
    scripts_push_fixture(s, FIXTURE_FAVORED_MEMBERS);
    lua_createtable(L, 0, 1);
    lua_getfield(L, -3, "__index");
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

void handles_open(scripts *s) {
    fill_metatable(s, FIXTURE_FAVORED_METATABLE, FIXTURE_AGENT_METHODS, favored_index);
    look_in_members_first(s);
    fill_metatable(s, FIXTURE_AGENT_METATABLE, FIXTURE_AGENT_METHODS, agent_index);
    fill_metatable(s, FIXTURE_LEVEL_METATABLE, FIXTURE_LEVEL_METHODS, level_index);
    handles_add(s, NOBODY);
}

/* ---- self ---- */

static int add_to_self(lua_State *L) {
    scripts_push_fixture(scripts_of(L), FIXTURE_QUESTION_SELF);
    if (lua_rawequal(L, 1, -1)) return luaL_error(L, "%s", QUESTION_VIEW.refusal);
    if (lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), "params") == 0)
        return luaL_error(L, "%s", PARAMS_VIEW.refusal);
    lua_settop(L, 3);
    lua_rawset(L, 1);
    return 0;
}

void handles_view_params(lua_State *L, bool all) {
    (all ? view_push : view_push_inner)(L, lua_gettop(L), &PARAMS_VIEW);
    lua_replace(L, -2);
}

void handles_make_self_metatable(lua_State *L, name module) {
    int params = lua_gettop(L);
    lua_createtable(L, 1, 3);
    lua_pushlightuserdata(L, (void *)module);
    lua_rawseti(L, -2, 1);
    lua_createtable(L, 0, 1);
    view_push_fixed(L, params, &PARAMS_VIEW);
    lua_setfield(L, -2, "params");
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, add_to_self);
    lua_setfield(L, -2, "__newindex");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_replace(L, params);
}

bool handles_is_self_metatable(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_pushliteral(L, "__newindex");
    lua_rawget(L, index);
    bool is_ours = lua_tocfunction(L, -1) == add_to_self;
    lua_pop(L, 1);
    return is_ours;
}

name handles_module_of_self(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) return NULL;
    lua_rawgeti(L, -1, 1);
    name module = handles_is_self_metatable(L, -2) ? lua_touserdata(L, -1) : NULL;
    lua_pop(L, 2);
    return module;
}
