/* What an agent knows of its own body and station, and of its allies'. */
#include "script/binding.h"
#include "world/rules.h"
#include "world/space.h"

static const body *check_body(lua_State *L) {
    agent_ref self = check_known(L);
    return world_body(self.world, self.id);
}

static int push_pair(lua_State *L, double first, double second) {
    lua_pushnumber(L, first);
    lua_pushnumber(L, second);
    return 2;
}

static int agent_position(lua_State *L) {
    place at = check_body(L)->position;
    return push_pair(L, at.x, at.y);
}

static int agent_place(lua_State *L) {
    push_place(L, check_body(L)->position, 0);
    return 1;
}

static int agent_speed(lua_State *L) {
    lua_pushnumber(L, vec2_length(check_body(L)->velocity));
    return 1;
}

static int agent_facing(lua_State *L) {
    lua_pushnumber(L, check_body(L)->facing);
    return 1;
}

static int agent_crouching(lua_State *L) {
    lua_pushboolean(L, check_body(L)->crouching);
    return 1;
}

static int agent_health(lua_State *L) {
    agent_ref self = check_known(L);
    return push_pair(L, world_agent(self.world, self.id)->health,
                     world_body(self.world, self.id)->def->health);
}

static int agent_alive(lua_State *L) {
    lua_pushboolean(L, world_alive(sim_of(L)->world, check_anyone(L, 1)));
    return 1;
}

static int agent_playable(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, world_archetype(self.world, self.id)->playable);
    return 1;
}

static int agent_course(lua_State *L) {
    agent_ref self = check_known(L);
    vec2 wanted = self.world->intents.items[slot_of(self.id)].velocity;
    return push_pair(L, vec2_angle(wanted), vec2_length(wanted));
}

static int agent_distance_to(lua_State *L) {
    place from = check_body(L)->position;
    lua_pushnumber(L, place_distance(from, check_place(L, 2)));
    return 1;
}

static int agent_angle_to(lua_State *L) {
    place from = check_body(L)->position;
    lua_pushnumber(L, vec2_angle(place_sub(check_place(L, 2), from)));
    return 1;
}

static int agent_relation(lua_State *L) {
    agent_ref self = check_known(L);
    const agent *other = world_agent(self.world, handles_check(L, 2));
    push_name(L,
              RELATION_WORDS[world_relation(self.world, world_agent(self.world, self.id), other)]);
    return 1;
}

static int agent_in_group(lua_State *L) {
    agent_ref self = check_known(L);
    suggestion hint;
    const group *area = find_group(L, check_name(L, 2), &hint);
    if (!area) warn_of_unknown(L, "the level has no group", &hint);
    lua_pushboolean(
        L, area && space_in_group(self.world, area, world_body(self.world, self.id)->position));
    return 1;
}

static int agent_squad(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushstring(L, world_agent(self.world, self.id)->squad);
    return 1;
}

static int agent_home(lua_State *L) {
    agent_ref self = check_known(L);
    const agent *a = world_agent(self.world, self.id);
    push_place(L, a->home, 1);
    set_number_field(L, "facing", a->home_facing);
    return 1;
}

static int agent_hosted(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, world_body(self.world, self.id)->hosted);
    return 1;
}

static int agent_has_route(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(
        L, entities_route(&self.world->entities, world_agent(self.world, self.id)->route) != NULL);
    return 1;
}

static int agent_route(lua_State *L) {
    agent_ref self = check_known(L);
    const route *path =
        entities_route(&self.world->entities, world_agent(self.world, self.id)->route);
    if (!path) return lua_pushnil(L), 1;
    skulk_charge(L, 20 * (int64_t)path->waypoints.count);
    lua_createtable(L, path->waypoints.count, 1);
    lua_pushboolean(L, path->loop);
    lua_setfield(L, -2, "loop");
    int first = world_agent(self.world, self.id)->first_stop;
    if (first > 0) {
        lua_pushinteger(L, min_int(first, path->waypoints.count));
        lua_setfield(L, -2, "first");
    }
    for (int i = 0; i < path->waypoints.count; i++) {
        const waypoint *stop = &path->waypoints.items[i];
        push_place(L, stop->at, 2);
        set_number_field(L, "wait", stop->wait);
        if (!isnan(stop->facing)) set_number_field(L, "facing", stop->facing);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int agent_skill(lua_State *L) {
    agent_ref self = check_known(L);
    push_name(L, brains_skill(self.sim->brains, self.id));
    return 1;
}

static int agent_listeners(lua_State *L) {
    agent_ref self = check_known(L);
    name kind = check_name(L, 2), module;
    lua_newtable(L);
    for (int from = 0; (module = brains_next_listener(self.sim->brains, self.id, kind, &from));) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, module);
    }
    return 1;
}

const luaL_Reg BODY_METHODS[] = {
    {"position", agent_position},
    {"place", agent_place},
    {"speed", agent_speed},
    {"facing", agent_facing},
    {"crouching", agent_crouching},
    {"health", agent_health},
    {"alive", agent_alive},
    {"distance_to", agent_distance_to},
    {"angle_to", agent_angle_to},
    {"relation", agent_relation},
    {"in_group", agent_in_group},
    {"home", agent_home},
    {"has_route", agent_has_route},
    {"route", agent_route},
    {"skill", agent_skill},
    {"listeners", agent_listeners},
    {"playable", agent_playable},
    {"course", agent_course},
    {"hosted", agent_hosted},
    {"squad", agent_squad},
    {NULL, NULL},
};
