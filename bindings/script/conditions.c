/* What can have hold of an agent: afflictions and grapples. */
#include "combat/harm.h"
#include "script/binding.h"
#include "world/agents.h"

static name check_affliction(lua_State *L, int index) {
    name kind = check_name(L, index);
    problem cause;
    if (!afflictions_check(sim_of(L)->afflictions, kind, &cause)) raise_problem(L, &cause);
    return kind;
}

static int agent_afflicted(lua_State *L) {
    agent_ref self = check_known(L);
    double left = afflictions_left(self.sim->afflictions, self.id, check_affliction(L, 2));
    if (left == 0) return lua_pushnil(L), 1;
    lua_pushnumber(L, left);
    return 1;
}

static int agent_afflict(lua_State *L) {
    agent_ref self = check_doer(L);
    agent_id victim = check_anyone(L, 2);
    name kind = check_affliction(L, 3);
    double arm = check_between(L, 4, 0, 100);
    check_room_for_events(L);
    lua_pushboolean(L, agents_can_touch(self.world, self.id, victim, arm) &&
                           afflictions_inflict(self.sim->afflictions, victim, kind, self.id));
    return 1;
}

static int agent_cure(lua_State *L) {
    agent_ref self = check_actor(L);
    afflictions_cure(self.sim->afflictions, self.id, check_affliction(L, 2));
    return 0;
}

static int agent_heal(lua_State *L) {
    agent_ref self = check_actor(L);
    lua_pushnumber(L, harm_heal(self.world, self.id, check_between(L, 2, 0, 1e9)));
    return 1;
}

static int agent_grapple(lua_State *L) {
    agent_ref self = check_doer(L);
    agent_id victim = check_anyone(L, 2);
    check_room_for_events(L);
    double arm = check_between(L, 3, 0, 5);
    grip how;
    check_record(L, 4, GRIP_FIELDS, &how);
    lua_pushboolean(L, grapples_seize(self.sim->grapples, self.id, victim, arm, how));
    return 1;
}

static int agent_end_grapple(lua_State *L) {
    agent_ref self = check_doer(L);
    lua_pushboolean(L, grapples_release(self.sim->grapples, self.id));
    return 1;
}

static int agent_held_by(lua_State *L) {
    agent_ref self = check_known(L);
    skulk_push_agent(L, (skulk_agent){grapples_holder_of(self.sim->grapples, self.id)});
    return 1;
}

static int agent_holding(lua_State *L) {
    agent_ref self = check_known(L);
    skulk_push_agent(L, (skulk_agent){grapples_victim_of(self.sim->grapples, self.id)});
    return 1;
}

const luaL_Reg CONDITION_METHODS[] = {
    {"afflicted", agent_afflicted}, {"afflict", agent_afflict}, {"cure", agent_cure},
    {"heal", agent_heal},           {"grapple", agent_grapple}, {"end_grapple", agent_end_grapple},
    {"held_by", agent_held_by},     {"holding", agent_holding}, {NULL, NULL},
};
