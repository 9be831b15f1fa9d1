/* The methods that look at a world. None of them changes it. */
#include "host/host.h"
#include "movement/crossings.h"
#include "script/arguments.h"
#include "script/weapons.h"
#include "tactics/hazards.h"

static void set_plain(lua_State *L, skulk_world *handle, const char *key, const value *v) {
    push_plain(L, handle, v);
    lua_setfield(L, -2, key);
}

static void add_description(lua_State *L, skulk_world *handle, skulk_agent who) {
    const value *all = NULL;
    check_status(L, handle, api_describe(handle, who, &all));
    /* Pushed whole, since its parts may share tables. */
    push_plain(L, handle, value_get(value_get(all, "scripts"), "data"));
    lua_getfield(L, -1, "memory");
    lua_setfield(L, -3, "memory");
    lua_getfield(L, -1, "skill");
    lua_setfield(L, -3, "self");
    lua_pop(L, 1);
    set_plain(L, handle, "reasons", value_get(value_get(all, "brains"), "reasons"));
    set_plain(L, handle, "timers", value_get(value_get(all, "brains"), "timers"));
    set_plain(L, handle, "items", value_get(all, "items"));
    set_plain(L, handle, "locks", value_get(all, "access"));
    set_plain(L, handle, "afflictions", value_get(all, "afflictions"));
    set_plain(L, handle, "post", value_get(value_get(all, "posts"), "held"));

    const interest *current = senses_interest(handle->sim->senses, who.id);
    if (!current) return;
    push_place_in(L, handle->sim->world, current->at, 1);
    set_text(L, "kind", current->kind);
    lua_setfield(L, -2, "interest");
}

static void add_roles(lua_State *L, const skulk_world *handle, skulk_agent who) {
    lua_newtable(L);
    name held;
    for (int i = 0; (held = roles_held(handle->sim->roles, who.id, i)); i++) {
        lua_pushstring(L, held);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "roles");
}

static void add_weapon(lua_State *L, skulk_world *handle, skulk_agent who) {
    weapon_state held;
    if (!weapons_held(handle->sim->weapons, who.id, &held)) return;
    push_weapon(L, &held);
    set_plain(L, handle, "data", held.data);
    set_flag(L, "aiming", weapons_aiming(handle->sim->weapons, who.id));
    lua_setfield(L, -2, "weapon");
}

static void push_inspection(lua_State *L, skulk_world *handle, skulk_agent who) {
    skulk_agent_state state = {.size = sizeof state};
    check_status(L, handle, skulk_agent_get(handle, who, &state));
    push_place_in(L, handle->sim->world, (place){state.x, state.y, state.z}, 20);
    set_number(L, "z", state.z);
    set_text(L, "name", state.name);
    set_text(L, "archetype", state.archetype);
    set_text(L, "faction", state.faction);
    set_text(L, "skill", state.skill);
    set_text(L, "state", state.state);
    set_number(L, "facing", state.facing);
    set_number(L, "gaze", state.gaze);
    set_number(L, "speed", vec2_length((vec2){state.velocity_x, state.velocity_y}));
    set_number(L, "health", state.health);
    set_number(L, "awareness", state.awareness);
    set_flag(L, "alive", state.alive);
    set_flag(L, "unconscious", state.unconscious);
    set_flag(L, "hidden", state.hidden);
    push_agent_name(L, state.burden.id, handle);
    lua_setfield(L, -2, "burden");
    set_flag(L, "crouching", state.crouching);
    push_agent_name(L, state.target.id, handle);
    lua_setfield(L, -2, "target");
    push_agent_name(L, grapples_holder_of(handle->sim->grapples, who.id), handle);
    lua_setfield(L, -2, "held_by");
    set_flag(L, "flashlight", lights_on(handle->sim->lights, who.id));
    set_number(L, "light", lights_on_body(handle->sim->lights, who.id));
    set_text(L, "in_hand", items_carried(handle->sim->items, who.id)->in_hand);
    set_text(L, "making_way", courtesy_reason(handle->sim->courtesy, who.id));
    set_text(L, "hazard", hazards_reason(handle->sim->steering, who.id));
    const crossing *link = crossings_of(handle->sim->steering, who.id);
    set_text(L, "link", link ? link->kind : NULL);
    add_roles(L, handle, who);
    add_weapon(L, handle, who);
    add_description(L, handle, who);
}

static int world_inspect(lua_State *L) {
    skulk_world *handle = check_world(L);
    skulk_agent who = skulk_world_find_agent(handle, luaL_checkstring(L, 2));
    if (who.id == NOBODY) return lua_pushnil(L), 1;
    push_inspection(L, handle, who);
    return 1;
}

static int world_agents(lua_State *L) {
    skulk_world *handle = check_world(L);
    lua_newtable(L);
    skulk_agent who = {NOBODY};
    for (int count = 1; (who = skulk_world_next_agent(handle, who)).id != NOBODY; count++) {
        push_inspection(L, handle, who);
        lua_rawseti(L, -2, count);
    }
    return 1;
}

static int world_watch(lua_State *L) {
    skulk_world *handle = check_world(L);
    skulk_world_watch(handle,
                      lua_isnoneornil(L, 2) ? (skulk_agent){NOBODY} : check_agent_name(L, 2));
    return 0;
}

/* A place, or its x and then its y. Moves `*index` past it. */
static skulk_place check_point(lua_State *L, int *index) {
    if (lua_istable(L, *index)) {
        place at = check_place_in(L, check_world(L)->sim->world, (*index)++);
        return (skulk_place){at.x, at.y, at.z};
    }
    double x = luaL_checknumber(L, (*index)++);
    return (skulk_place){x, luaL_checknumber(L, (*index)++), NAN};
}

static int world_can_see(lua_State *L) {
    skulk_world *handle = check_world(L);
    int next = 2;
    skulk_place from = check_point(L, &next), to = check_point(L, &next);
    if (!api_check_ends(handle, from, to)) check_status(L, handle, SKULK_BAD_ARGUMENT);
    lua_pushboolean(L, skulk_world_can_see_3d(handle, from, to));
    return 1;
}

static int world_light(lua_State *L) {
    skulk_world *handle = check_world(L);
    int next = 2;
    skulk_place at = check_point(L, &next);
    if (!api_check_ends(handle, at, at)) check_status(L, handle, SKULK_BAD_ARGUMENT);
    lua_pushnumber(L, lights_level(handle->sim->lights, api_place(handle, at)));
    return 1;
}

/* A path has many corners, so their keys are looked up once. */
static void push_corners(lua_State *L, const world *w, const skulk_path *path) {
    lua_pushliteral(L, "x");
    lua_pushliteral(L, "y");
    int x = lua_gettop(L) - 1, y = x + 1;
    lua_createtable(L, path->count, 0);
    for (int i = 0; i < path->count; i++) {
        const skulk_corner *corner = &path->points[i];
        bool has_z = corner->at.z != 0 || w->storeys;
        lua_createtable(L, 0, 2 + has_z);
        lua_pushvalue(L, x);
        lua_pushnumber(L, corner->at.x);
        lua_rawset(L, -3);
        lua_pushvalue(L, y);
        lua_pushnumber(L, corner->at.y);
        lua_rawset(L, -3);
        if (has_z) set_number(L, "z", corner->at.z);
        if (corner->link) set_text(L, "link", corner->link);
        lua_rawseti(L, -2, i + 1);
    }
}

static int world_find_path(lua_State *L) {
    skulk_world *handle = check_world(L);
    int next = 2;
    skulk_place from = check_point(L, &next), to = check_point(L, &next);
    bool smooth = true;
    double radius = 0;
    if (!lua_isnoneornil(L, next)) {
        luaL_checktype(L, next, LUA_TTABLE);
        smooth = lua_getfield(L, next, "smooth") == LUA_TNIL || lua_toboolean(L, -1);
        lua_getfield(L, next, "radius");
        radius = luaL_optnumber(L, -1, 0);
    }
    skulk_path path = {.size = sizeof path};
    check_status(L, handle, skulk_world_find_path(handle, from, to, radius, smooth, &path));
    if (path.count == 0) {
        lua_pushnil(L);
        lua_pushstring(L, path.reason);
        push_place_in(L, handle->sim->world, api_place(handle, path.nearest), 0);
        return 3;
    }
    push_corners(L, handle->sim->world, &path);
    lua_pushnumber(L, path.length);
    return 2;
}

const luaL_Reg QUERY_METHODS[] = {
    {"inspect", world_inspect},
    {"agents", world_agents},
    {"watch", world_watch},
    {"can_see", world_can_see},
    {"find_path", world_find_path},
    {"light", world_light},
    {NULL, NULL},
};
