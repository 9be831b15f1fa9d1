/* Posts, cover and roles. */
#include "script/binding.h"
#include "tactics/cover.h"
#include "world/space.h"

enum { QUERY_COST = 2000 };

/* One selector may find dozens of paths, and that must fit in a callback. */
enum { WORK_FOR_AN_INSTRUCTION = 16 };

/* The place given; or else the agent's interest; or else where it stands. */
static post check_focus(lua_State *L, agent_ref self, int index) {
    const body *b = world_body(self.world, self.id);
    const interest *current = senses_interest(self.sim->senses, self.id);
    post focus = {current ? current->at : b->position, b->facing, PEEK_NONE};
    if (lua_isnoneornil(L, index)) return focus;
    focus.at = check_place(L, index);
    focus.facing = angle_wrap(opt_number_field(L, index, "facing", b->facing));
    return focus;
}

static int agent_find_post(lua_State *L) {
    agent_ref self = check_own(L);
    problem reason;
    const selector *how =
        post_choice_selector(self.sim->post_choice, luaL_checkstring(L, 2), &reason);
    if (!how) return raise_problem(L, &reason);
    post focus = check_focus(L, self, 3);
    post best;
    int64_t before = self.world->work;
    bool found = post_choice_find(self.sim->post_choice, self.id, how, focus, &best, &reason);
    skulk_charge(L, QUERY_COST + (self.world->work - before) / WORK_FOR_AN_INSTRUCTION);
    if (found) return calls_push_post(L, &best), 1;
    lua_pushnil(L);
    lua_pushstring(L, reason.message);
    return 2;
}

static int agent_hold_post(lua_State *L) {
    agent_ref self = check_actor(L);
    post wanted = {.at = check_place(L, 2)};
    wanted.facing = opt_number_field(L, 2, "facing", 0);
    lua_getfield(L, 2, "peek");
    lua_replace(L, 2);
    wanted.peek = (peek_side)luaL_checkoption(L, 2, "none", PEEK_WORDS);
    lua_pushboolean(L, space_contains(self.world, wanted.at) &&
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

static int agent_peek_place(lua_State *L) {
    agent_ref self = check_known(L);
    const post *held = posts_held(self.sim->posts, self.id);
    if (!held) return lua_pushnil(L), 1;
    push_place(L, cover_peek_place(held, world_body(self.world, self.id)->def), 0);
    return 1;
}

static int agent_sheltered(lua_State *L) {
    agent_ref self = check_own(L);
    place at =
        lua_isnoneornil(L, 2) ? world_body(self.world, self.id)->position : check_place(L, 2);
    skulk_charge(L, 50);
    lua_pushboolean(L, battlefield_shelters(&self.sim->battlefield, self.id, at));
    return 1;
}

static int agent_combat_vector(lua_State *L) {
    agent_ref self = check_own(L);
    span line;
    if (!combat_vector_for(self.sim->vectors, self.id, &line)) return lua_pushnil(L), 1;
    push_place(L, line.from, 2);
    set_number_field(L, "facing", vec2_angle(place_sub(line.to, line.from)));
    set_number_field(L, "length", place_distance(line.from, line.to));
    return 1;
}

static name check_role(lua_State *L, int index) {
    name role = check_name(L, index);
    problem cause;
    if (!roles_check(sim_of(L)->roles, role, &cause)) raise_problem(L, &cause);
    return role;
}

static int agent_request_role(lua_State *L) {
    agent_ref self = check_actor(L);
    name role = check_role(L, 2);
    skulk_charge(L, 200);
    bool granted = roles_ask(self.sim->roles, self.id, role, NULL);
    if (granted) roles_take(self.sim->roles, self.id, role);
    lua_pushboolean(L, granted);
    return 1;
}

static int agent_release_role(lua_State *L) {
    agent_ref self = check_actor(L);
    roles_release(self.sim->roles, self.id, check_role(L, 2));
    return 0;
}

static int agent_awaits_role(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, roles_awaits(self.sim->roles, self.id, check_role(L, 2)));
    return 1;
}

static int agent_has_role(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, roles_holds(self.sim->roles, self.id, check_role(L, 2)));
    return 1;
}

const luaL_Reg TACTICS_METHODS[] = {
    {"find_post", agent_find_post},         {"hold_post", agent_hold_post},
    {"release_post", agent_release_post},   {"post", agent_post},
    {"peek_place", agent_peek_place},       {"sheltered", agent_sheltered},
    {"combat_vector", agent_combat_vector}, {"request_role", agent_request_role},
    {"awaits_role", agent_awaits_role},     {"release_role", agent_release_role},
    {"has_role", agent_has_role},           {NULL, NULL},
};
