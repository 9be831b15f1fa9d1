/* What no fair agent could know or do. Stock scripts tie each use to a param. */
#include "script/binding.h"

enum { SEARCH_COST = 500, TELEPORT_COST = 2000 };

static int agent_true_place(lua_State *L) {
    agent_ref self = check_own(L);
    push_place(L, world_body(self.world, handles_check(L, 2))->position, 0);
    return 1;
}

static int agent_watcher(lua_State *L) {
    agent_ref self = check_known(L);
    skulk_charge(L, SEARCH_COST);
    agent_id found = senses_watcher(self.sim->senses, self.id, check_between(L, 2, 0, 200));
    if (found == NOBODY) return lua_pushnil(L), 1;
    const contact *seen = senses_contact(self.sim->senses, found, self.id);
    push_place(L, world_body(self.world, found)->position, 3);
    set_agent_field(L, "agent", found);
    set_number_field(L, "awareness", seen->awareness);
    set_flag_field(L, "looking", seen->in_view_since != 0);
    return 1;
}

static int agent_locate_items(lua_State *L) {
    agent_ref self = check_own(L);
    const world *w = self.world;
    name kind = check_item(L, 2);
    int on_floor, count = 0;
    const item *lying = items_lying(self.sim->items, &on_floor);
    skulk_charge(L, SEARCH_COST + on_floor + w->population);
    lua_newtable(L);
    for (int i = 0; i < on_floor; i++) {
        if (lying[i].kind != kind) continue;
        push_place(L, lying[i].at, 0);
        lua_rawseti(L, -2, ++count);
    }
    EACH_SLOT (slot, w) {
        agent_id holder = w->agents.items[slot].id;
        if (holder == self.id || items_count(self.sim->items, holder, kind) == 0) continue;
        push_place(L, w->bodies.items[slot].position, 1);
        set_agent_field(L, "holder", holder);
        lua_rawseti(L, -2, ++count);
    }
    skulk_charge(L, (int64_t)GLANCE_COST * count);
    return 1;
}

static int agent_conceal(lua_State *L) {
    agent_ref self = check_actor(L);
    world_body(self.world, self.id)->concealed = lua_isnone(L, 2) || lua_toboolean(L, 2);
    return 0;
}

static int agent_teleport(lua_State *L) {
    agent_ref self = check_doer(L);
    place to = check_place(L, 2);
    problem cause;
    if (!world_check_point(self.world, to, NULL, &cause)) return raise_problem(L, &cause);
    double facing = lua_isnoneornil(L, 3) ? NAN : check_finite(L, 3);
    skulk_charge(L, TELEPORT_COST + self.world->population);
    sim_teleport(self.sim, self.id, to, facing);
    return 0;
}

/* The agent that is to get something: an ally, or else the giver. */
static agent_id check_taker(lua_State *L, agent_ref giver, int index) {
    return lua_isnoneornil(L, index) ? giver.id : handles_check_known(L, index);
}

static int agent_supply(lua_State *L) {
    agent_ref self = check_doer(L);
    stack more = {.kind = check_item(L, 2)};
    more.count = (int)check_between(L, 3, 0, MOST_ROUNDS);
    lua_pushinteger(L, items_supply(self.sim->items, check_taker(L, self, 4), more));
    return 1;
}

static int agent_supply_rounds(lua_State *L) {
    agent_ref self = check_doer(L);
    int rounds = (int)check_between(L, 2, 0, MOST_ROUNDS);
    lua_pushinteger(L, weapons_supply(self.sim->weapons, check_taker(L, self, 3), rounds));
    return 1;
}

const luaL_Reg CHEAT_METHODS[] = {
    {"true_place", agent_true_place},       {"watcher", agent_watcher},
    {"locate_items", agent_locate_items},   {"conceal", agent_conceal},
    {"teleport", agent_teleport},           {"supply", agent_supply},
    {"supply_rounds", agent_supply_rounds}, {NULL, NULL},
};
