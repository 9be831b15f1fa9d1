/* Posts and roles. */
#include "script/binding.h"

enum { QUERY_COST = 2000 };

/* The place given; or else the agent's interest; or else where it stands. */
static vec2 check_focus(lua_State *L, agent_ref self, int index) {
    if (!lua_isnoneornil(L, index)) return check_place(L, index);
    const interest *current = senses_interest(self.sim->senses, self.id);
    return current ? current->at : world_body(self.world, self.id)->position;
}

static int agent_find_post(lua_State *L) {
    agent_ref self = check_own(L);
    const char *selector = luaL_checkstring(L, 2);
    vec2 focus = check_focus(L, self, 3);
    problem reason;
    if (!posts_check_selector(self.sim->posts, selector, &reason)) return raise_problem(L, &reason);
    post best;
    int64_t before = self.world->work;
    bool found = posts_find(self.sim->posts, self.id, selector, focus, &best, &reason);
    skulk_charge(L, QUERY_COST + self.world->work - before);
    if (found) return calls_push_post(L, &best), 1;
    lua_pushnil(L);
    lua_pushstring(L, reason.message);
    return 2;
}

static int agent_hold_post(lua_State *L) {
    agent_ref self = check_actor(L);
    post wanted;
    check_record(L, 2, POST_FIELDS, &wanted);
    lua_pushboolean(L, grid_contains_point(self.world->grid, wanted.at) &&
                           posts_hold(self.sim->posts, self.id, wanted));
    return 1;
}

static int agent_release_post(lua_State *L) {
    agent_ref self = check_actor(L);
    posts_release(self.sim->posts, self.id);
    return 0;
}

static int agent_post(lua_State *L) {
    agent_ref self = check_known(L);
    const post *held = posts_held(self.sim->posts, self.id);
    if (!held) return lua_pushnil(L), 1;
    calls_push_post(L, held);
    return 1;
}

static int agent_role(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushstring(L, roles_held(self.sim->roles, self.id));
    return 1;
}

const luaL_Reg TACTICS_METHODS[] = {
    {"find_post", agent_find_post},
    {"hold_post", agent_hold_post},
    {"release_post", agent_release_post},
    {"post", agent_post},
    {"role", agent_role},
    {NULL, NULL},
};
