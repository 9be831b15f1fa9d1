/* Questions about getting somewhere, and about the path being walked. */
#include "script/binding.h"

static const double LONGEST_FLOOD = 200;

static int push_corners(lua_State *L, const waymark *corners, int count) {
    skulk_charge(L, 20 * (int64_t)count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_place(L, corners[i].at, 0);
        set_text_field(L, "link", corners[i].link);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int agent_can_reach(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, reach_connects(self.world, self.id, check_place(L, 2)));
    return 1;
}

static int agent_walk_distance(lua_State *L) {
    agent_ref self = check_known(L);
    place to = check_place(L, 2);
    double range = check_between(L, 3, 0, LONGEST_FLOOD);
    int64_t before = self.world->work;
    double distance = reach_distance(self.sim->reach, self.id, to, range);
    skulk_charge(L, self.world->work - before);
    if (isinf(distance)) return lua_pushnil(L), 1;
    lua_pushnumber(L, distance);
    return 1;
}

static int agent_path_to(lua_State *L) {
    agent_ref self = check_known(L);
    place to = check_place(L, 2);
    double range = check_between(L, 3, 0, LONGEST_FLOOD);
    int64_t before = self.world->work;
    const itinerary *path = reach_path(self.sim->reach, self.id, to, range);
    skulk_charge(L, self.world->work - before);
    if (!path) return lua_pushnil(L), 1;
    return push_corners(L, path->items + 1, path->count - 1);
}

costed_path check_costed_path(lua_State *L, agent_ref self, int index) {
    place goal = check_place(L, index);
    path_costs costs;
    check_record(L, index + 1, PATH_COSTS_FIELDS, &costs);
    int64_t before = self.world->work;
    costed_path found = costed_path_find(self.sim->costed_paths, self.id, goal, &costs);
    skulk_charge(L, self.world->work - before);
    return found;
}

static int agent_path_by(lua_State *L) {
    costed_path found = check_costed_path(L, check_own(L), 2);
    if (found.failure) return lua_pushnil(L), lua_pushstring(L, found.failure), 2;
    push_corners(L, found.points->items + 1, found.points->count - 1);
    lua_pushnumber(L, found.cost);
    return 2;
}

static int agent_path(lua_State *L) {
    agent_ref self = check_known(L);
    const itinerary *corners = steering_corners(self.sim->steering, self.id);
    return push_corners(L, corners->items, corners->count);
}

static int agent_path_crosses(lua_State *L) {
    static const char *const WHAT[] = {"combat_vector", "line_of_fire", NULL};
    agent_ref self = check_own(L);
    hazard kind = (hazard)luaL_checkoption(L, 2, NULL, WHAT);
    const itinerary *corners = steering_corners(self.sim->steering, self.id);
    skulk_charge(L, 200);
    double metres = costed_path_crossing(self.sim->costed_paths, self.id, corners, kind);
    if (isinf(metres)) return lua_pushnil(L), 1;
    lua_pushnumber(L, metres);
    return 1;
}

const luaL_Reg PATH_METHODS[] = {
    {"can_reach", agent_can_reach},
    {"walk_distance", agent_walk_distance},
    {"path_to", agent_path_to},
    {"path_by", agent_path_by},
    {"path", agent_path},
    {"path_crosses", agent_path_crosses},
    {NULL, NULL},
};
