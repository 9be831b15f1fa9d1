/* Looking over the ground round one spot. */
#include "script/binding.h"

enum { CANVASS_COST = 200, WORK_FOR_AN_INSTRUCTION = 4 };

static agent_ref check_canvasser(lua_State *L) {
    agent_ref self = check_actor(L);
    if (!canvasses_has(self.sim->canvasses, self.id))
        luaL_error(L, "call agent:begin_canvass first, in the same skill");
    return self;
}

static void charge_since(lua_State *L, const world *w, int64_t work) {
    skulk_charge(L, CANVASS_COST + (w->work - work) / WORK_FOR_AN_INSTRUCTION);
}

static int agent_begin_canvass(lua_State *L) {
    agent_ref self = check_actor(L);
    int64_t before = self.world->work;
    canvasses_begin(self.sim->canvasses, self.id, check_between(L, 2, 0, 100));
    charge_since(L, self.world, before);
    return 0;
}

static int agent_canvass_look(lua_State *L) {
    agent_ref self = check_canvasser(L);
    int64_t before = self.world->work;
    lua_pushnumber(L, canvasses_look(self.sim->canvasses, self.id, check_between(L, 2, 0, 360)));
    charge_since(L, self.world, before);
    return 1;
}

static int agent_canvass_move(lua_State *L) {
    agent_ref self = check_canvasser(L);
    canvass_terms terms;
    check_record(L, 2, CANVASS_TERMS_FIELDS, &terms);
    int64_t before = self.world->work;
    canvass_pose end;
    int best = canvasses_choose(self.sim->canvasses, self.id, &terms, &end);
    charge_since(L, self.world, before);
    if (best < 0) return lua_pushnil(L), 1;
    push_place(L, end.at, 5);
    set_number_field(L, "facing", end.facing);
    set_number_field(L, "gaze", end.gaze);
    set_text_field(L, "name", terms.moves[best].name);
    set_number_field(L, "arc", terms.moves[best].arc);
    set_number_field(L, "seconds", terms.moves[best].seconds);
    return 1;
}

static int agent_canvass_cell(lua_State *L) {
    agent_ref self = check_canvasser(L);
    skulk_charge(L, CANVASS_COST);
    place at;
    if (!canvasses_random_cell(self.sim->canvasses, self.id, &at)) return lua_pushnil(L), 1;
    push_place(L, at, 0);
    return 1;
}

const luaL_Reg CANVASS_METHODS[] = {
    {"begin_canvass", agent_begin_canvass},
    {"canvass_look", agent_canvass_look},
    {"canvass_move", agent_canvass_move},
    {"canvass_cell", agent_canvass_cell},
    {NULL, NULL},
};
