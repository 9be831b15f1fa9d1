/* Aiming, firing, reloading, and weapons on the ground. */
#include "script/weapons.h"

#include "script/binding.h"

enum { LOOKING_COST = 1000 };

static int push_verdict(lua_State *L, shot_refusal refusal) {
    lua_pushboolean(L, refusal == SHOT_ALLOWED);
    if (refusal == SHOT_ALLOWED) return 1;
    lua_pushstring(L, SHOT_REFUSAL_WORDS[refusal]);
    return 2;
}

static int agent_armed(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, weapons_armed(self.sim->weapons, self.id));
    return 1;
}

static void set_integer_field(lua_State *L, const char *key, int number) {
    lua_pushinteger(L, number);
    lua_setfield(L, -2, key);
}

void push_weapon(lua_State *L, const weapon_state *held) {
    lua_createtable(L, 0, 8);
    lua_pushstring(L, held->kind);
    lua_setfield(L, -2, "kind");
    set_integer_field(L, "rounds", held->rounds);
    set_integer_field(L, "magazine", held->magazine);
    set_integer_field(L, "spare", held->spare);
    lua_pushnumber(L, held->range);
    lua_setfield(L, -2, "range");
    lua_pushboolean(L, held->reloading > 0);
    lua_setfield(L, -2, "reloading");
}

static int agent_weapon(lua_State *L) {
    agent_ref self = check_known(L);
    weapon_state held;
    if (!weapons_held(self.sim->weapons, self.id, &held)) return lua_pushnil(L), 1;
    push_weapon(L, &held);
    set_flag_field(L, "aiming", weapons_aiming(self.sim->weapons, self.id));
    scripts_push_value(scripts_of(L), held.data);
    lua_setfield(L, -2, "data");
    return 1;
}

static int agent_aim(lua_State *L) {
    agent_ref self = check_actor(L);
    if (lua_isnoneornil(L, 2))
        weapons_lower(self.sim->weapons, self.id);
    else
        weapons_aim(self.sim->weapons, self.id, check_place(L, 2));
    return 0;
}

static int agent_fire(lua_State *L) {
    agent_ref self = check_doer(L);
    double harm = lua_isnoneornil(L, 2) ? 1 : check_between(L, 2, 0, 100);
    skulk_charge(L, SOUND_COST);
    return push_verdict(L, weapons_fire(self.sim->weapons, self.id, harm));
}

static int agent_last_shot(lua_State *L) {
    agent_ref self = check_known(L);
    int tick = weapons_last_shot(self.sim->weapons, self.id);
    if (tick == 0) return lua_pushnil(L), 1;
    lua_pushnumber(L, (self.world->tick - tick) * TICK_SECONDS);
    return 1;
}

static int agent_has_shot(lua_State *L) {
    agent_ref self = check_known(L);
    place at = check_place(L, 2);
    place from =
        lua_isnoneornil(L, 3) ? world_body(self.world, self.id)->position : check_place(L, 3);
    skulk_charge(L, LOOKING_COST);
    return push_verdict(L, weapons_check_shot(self.sim->weapons, self.id, from, at));
}

static int agent_reload(lua_State *L) {
    agent_ref self = check_actor(L);
    lua_pushboolean(L, weapons_reload(self.sim->weapons, self.id));
    return 1;
}

static int agent_drop_weapon(lua_State *L) {
    agent_ref self = check_doer(L);
    lua_pushboolean(L, weapons_drop(self.sim->weapons, self.id));
    return 1;
}

static int agent_find_weapon(lua_State *L) {
    agent_ref self = check_own(L);
    skulk_charge(L, LOOKING_COST);
    const item *lying = weapons_find(self.sim->weapons, self.id, check_between(L, 2, 0, 1e6));
    if (!lying) return lua_pushnil(L), 1;
    push_place(L, lying->at, 1);
    set_text_field(L, "kind", lying->kind);
    return 1;
}

static int agent_take_weapon(lua_State *L) {
    agent_ref self = check_doer(L);
    skulk_charge(L, LOOKING_COST);
    lua_pushstring(L, weapons_take(self.sim->weapons, self.id, check_between(L, 2, 0, 100)));
    return 1;
}

const luaL_Reg WEAPON_METHODS[] = {
    {"armed", agent_armed},
    {"weapon", agent_weapon},
    {"aim", agent_aim},
    {"fire", agent_fire},
    {"last_shot", agent_last_shot},
    {"has_shot", agent_has_shot},
    {"reload", agent_reload},
    {"drop_weapon", agent_drop_weapon},
    {"find_weapon", agent_find_weapon},
    {"take_weapon", agent_take_weapon},
    {NULL, NULL},
};
