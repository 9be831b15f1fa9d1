/* Knocking out, carrying and hiding. */
#include "script/binding.h"
#include "script/calls.h"

enum { BODY_COST = 500 };

static agent_ref check_handler(lua_State *L) {
    agent_ref self = check_doer(L);
    check_room_for_events(L);
    skulk_charge(L, BODY_COST);
    return self;
}

static double check_arm(lua_State *L, int index) {
    return check_between(L, index, 0, LONGEST_ARM);
}

static int push_truth(lua_State *L, bool truth) {
    lua_pushboolean(L, truth);
    return 1;
}

static int agent_knock_out(lua_State *L) {
    agent_ref self = check_handler(L);
    double seconds = lua_isnoneornil(L, 4) ? INFINITY : check_between(L, 4, 0, 1e9);
    bool done =
        bodies_knock_out(self.sim->bodies, self.id, check_anyone(L, 2), check_arm(L, 3), seconds);
    if (done) referee_note_deed(self.sim->referee, self.id);
    return push_truth(L, done);
}

static int agent_revive(lua_State *L) {
    agent_ref self = check_handler(L);
    return push_truth(
        L, bodies_revive(self.sim->bodies, self.id, check_anyone(L, 2), check_arm(L, 3)));
}

static int agent_unconscious(lua_State *L) {
    return push_truth(L, bodies_is_unconscious(sim_of(L)->bodies, check_anyone(L, 1)));
}

static int agent_body_within(lua_State *L) {
    agent_ref self = check_own(L);
    skulk_charge(L, BODY_COST);
    skulk_push_agent(L, (skulk_agent){bodies_within(self.sim->bodies, self.id, check_arm(L, 2))});
    return 1;
}

static int agent_lift_body(lua_State *L) {
    agent_ref self = check_handler(L);
    return push_truth(L,
                      bodies_lift(self.sim->bodies, self.id, check_anyone(L, 2), check_arm(L, 3)));
}

static int agent_drop_body(lua_State *L) {
    agent_ref self = check_handler(L);
    return push_truth(L, bodies_put_down(self.sim->bodies, self.id));
}

static int agent_burden(lua_State *L) {
    agent_ref self = check_known(L);
    skulk_push_agent(L, (skulk_agent){bodies_burden_of(self.sim->bodies, self.id)});
    return 1;
}

static int agent_hide(lua_State *L) {
    agent_ref self = check_handler(L);
    return push_truth(L,
                      bodies_hide(self.sim->bodies, self.id, check_place(L, 2), check_arm(L, 3)));
}

static int agent_hidden(lua_State *L) {
    agent_ref self = check_known(L);
    return push_truth(L, bodies_is_hidden(self.sim->bodies, self.id));
}

static int agent_unhide(lua_State *L) {
    agent_ref self = check_handler(L);
    return push_truth(L, bodies_come_out(self.sim->bodies, self.id));
}

static int agent_uncover(lua_State *L) {
    agent_ref self = check_handler(L);
    agent_id found = bodies_uncover(self.sim->bodies, self.id, check_place(L, 2), check_arm(L, 3));
    skulk_push_agent(L, (skulk_agent){found});
    return 1;
}

const luaL_Reg BODY_HANDLING_METHODS[] = {
    {"knock_out", agent_knock_out},     {"revive", agent_revive},
    {"unconscious", agent_unconscious}, {"body_within", agent_body_within},
    {"lift_body", agent_lift_body},     {"drop_body", agent_drop_body},
    {"burden", agent_burden},           {"hide", agent_hide},
    {"hidden", agent_hidden},           {"unhide", agent_unhide},
    {"uncover", agent_uncover},         {NULL, NULL},
};
