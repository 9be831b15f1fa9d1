/* Light, and the level's lamps. */
#include "script/binding.h"

#include "world/agents.h"
#include "world/lamps.h"

enum { LOOK_COST = 100, SWITCH_COST = 200 };

static void push_lamp(lua_State *L, const world *w, int index) {
    const lamp *hung = &w->entities.lamps.items[index];
    const lamp_state *state = &w->lamps->states.items[index];
    skulk_charge(L, LOOK_COST);
    push_place(L, hung->at, 8);
    set_text_field(L, "name", state->name);
    set_text_field(L, "circuit", hung->circuit);
    set_number_field(L, "radius", hung->radius);
    set_flag_field(L, "on", state->on);
    set_flag_field(L, "broken", state->broken);
    set_flag_field(L, "starts_on", state->was_on);
    scripts_push_value(scripts_of(L), hung->data);
    lua_setfield(L, -2, "data");
}

static int agent_lamps(lua_State *L) {
    agent_ref self = check_own(L);
    const world *w = self.world;
    double range = lua_isnoneornil(L, 2) ? INFINITY : check_between(L, 2, 0, FARTHEST);
    bool only_dark = lua_toboolean(L, 3);
    skulk_charge(L, w->entities.lamps.count);
    lua_newtable(L);
    for (int i = 0, count = 0; i < w->entities.lamps.count; i++) {
        const lamp *hung = &w->entities.lamps.items[i];
        if (only_dark && w->lamps->light.shining.items[i]) continue;
        if (place_distance(hung->at, world_body(w, self.id)->position) > range) continue;
        push_lamp(L, w, i);
        set_flag_field(L, "in_view",
                       senses_faces(self.sim->senses, self.id, hung->at, lamp_height(w, hung)));
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int skulk_lamps(lua_State *L) {
    const world *w = check_running(L);
    name called = lua_isnoneornil(L, 1) ? NULL : check_name(L, 1);
    skulk_charge(L, w->entities.lamps.count);
    lua_newtable(L);
    for (int i = 0, count = 0; i < w->entities.lamps.count; i++) {
        if (called && !lamps_is_called(w->lamps, i, called)) continue;
        push_lamp(L, w, i);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int agent_light(lua_State *L) {
    agent_ref self = check_known(L);
    skulk_charge(L, LOOK_COST);
    lua_pushnumber(L, lua_isnoneornil(L, 2) ? lights_on_body(self.sim->lights, self.id)
                                            : lights_level(self.sim->lights, check_place(L, 2)));
    return 1;
}

static int level_light(lua_State *L) {
    sim *s = check_level_asked(L);
    skulk_charge(L, LOOK_COST);
    lua_pushnumber(L, lights_level(s->lights, check_place(L, 2)));
    return 1;
}

typedef bool lamp_change(lamps *all, int index, bool to, agent_id by);

/* Changes the lamps that the second argument names, and gives how many that was. With a finite
 * `arm`, it is only those that `by` can touch. */
static int change_lamps(lua_State *L, lamp_change *change, bool to, agent_id by, double arm) {
    const world *w = sim_of(L)->world;
    name called = check_name(L, 2);
    problem cause;
    if (!lamps_check(w->lamps, called, NULL, &cause)) return raise_problem(L, &cause);
    check_room_for_events(L);
    int changed = 0;
    for (int i = 0; i < w->entities.lamps.count; i++)
        if (lamps_is_called(w->lamps, i, called) &&
            (isinf(arm) || agents_can_touch_place(w, by, w->entities.lamps.items[i].at, arm)))
            changed += change(w->lamps, i, to, by);
    skulk_charge(L, w->entities.lamps.count + (int64_t)SWITCH_COST * changed);
    return changed;
}

static int switch_lamps(lua_State *L, agent_id by) {
    luaL_checktype(L, 3, LUA_TBOOLEAN);
    lua_pushboolean(L, change_lamps(L, lamps_switch, lua_toboolean(L, 3), by, INFINITY) > 0);
    return 1;
}

/* The sound has no maker, so that a listener learns nothing of who did it. */
static int break_lamps(lua_State *L, agent_id by) {
    world *w = sim_of(L)->world;
    name noise = lua_isnoneornil(L, 3) ? NULL : check_sound(L, 3);
    int changed = change_lamps(L, lamps_break, true, by, INFINITY);
    for (int i = w->pending.events.count - changed; noise && i < w->pending.events.count; i++)
        world_sound(w, (sound){noise, w->pending.events.items[i].at, .carry = 1});
    lua_pushboolean(L, changed > 0);
    return 1;
}

static int agent_switch_lamp(lua_State *L) {
    return switch_lamps(L, check_doer(L).id);
}

static int agent_break_lamp(lua_State *L) {
    return break_lamps(L, check_doer(L).id);
}

static int agent_mend_lamp(lua_State *L) {
    agent_id by = check_doer(L).id;
    lua_pushboolean(L, change_lamps(L, lamps_break, false, by, check_between(L, 3, 0, 100)) > 0);
    return 1;
}

static int level_switch_lamp(lua_State *L) {
    check_level(L);
    return switch_lamps(L, NOBODY);
}

static int level_break_lamp(lua_State *L) {
    check_level(L);
    return break_lamps(L, NOBODY);
}

static int level_mend_lamp(lua_State *L) {
    check_level(L);
    lua_pushboolean(L, change_lamps(L, lamps_break, false, NOBODY, INFINITY) > 0);
    return 1;
}

const luaL_Reg LAMP_METHODS[] = {
    {"lamps", agent_lamps},
    {"light", agent_light},
    {"switch_lamp", agent_switch_lamp},
    {"break_lamp", agent_break_lamp},
    {"mend_lamp", agent_mend_lamp},
    {NULL, NULL},
};

const luaL_Reg LEVEL_LAMP_METHODS[] = {
    {"light", level_light},
    {"switch_lamp", level_switch_lamp},
    {"break_lamp", level_break_lamp},
    {"mend_lamp", level_mend_lamp},
    {NULL, NULL},
};

const luaL_Reg LAMP_FUNCTIONS[] = {{"lamps", skulk_lamps}, {NULL, NULL}};
