/* What each side can see, and the search for an enemy that nobody can. */
#include "script/binding.h"

enum { LOOKUP_COST = 20 };

static stance opt_stance(lua_State *L, int index) {
    return lua_toboolean(L, index) ? STANCE_CROUCHING : STANCE_STANDING;
}

static int push_seen_by(lua_State *L, side whose) {
    agent_ref self = check_own(L);
    vec2 at = check_place(L, 2);
    int64_t before = self.world->work;
    bool seen = exposure_to_side(self.sim->exposure, self.id, whose, at, opt_stance(L, 3));
    skulk_charge(L, LOOKUP_COST + self.world->work - before);
    lua_pushboolean(L, seen);
    return 1;
}

static int agent_exposed(lua_State *L) {
    return push_seen_by(L, SIDE_ENEMIES);
}

static int agent_watched(lua_State *L) {
    return push_seen_by(L, SIDE_ALLIES);
}

static int agent_target_sees(lua_State *L) {
    agent_ref self = check_own(L);
    vec2 at = check_place(L, 2);
    skulk_charge(L, LOOKUP_COST);
    lua_pushboolean(L, exposure_target_sees(self.sim->exposure, self.id, at, opt_stance(L, 3)));
    return 1;
}

const luaL_Reg SEARCH_METHODS[] = {
    {"exposed", agent_exposed},
    {"watched", agent_watched},
    {"target_sees", agent_target_sees},
    {NULL, NULL},
};
