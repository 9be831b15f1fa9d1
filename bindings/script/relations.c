/* Who is whose enemy, as that changes in play. */
#include "world/relations.h"
#include "script/binding.h"

enum { CHANGE_COST = 500, COST_FOR_AN_AGENT = 2 };

static name check_faction(lua_State *L, int index) {
    name faction = check_name(L, index);
    problem cause;
    if (!value_find(sim_of(L)->world->rules->faction_list, "faction", faction, NULL, &cause))
        raise_problem(L, &cause);
    return faction;
}

static void before_change(lua_State *L) {
    skulk_charge(L, CHANGE_COST + (int64_t)COST_FOR_AN_AGENT * sim_of(L)->world->population);
    knowledge_note_enemies(sim_of(L)->knowledge);
}

static int after_change(lua_State *L) {
    knowledge_forget_former_enemies(sim_of(L)->knowledge);
    return 0;
}

static int agent_set_relation(lua_State *L) {
    agent_ref self = check_actor(L);
    agent_id other = handles_check(L, 2);
    relation how = (relation)luaL_checkoption(L, 3, "neutral", RELATION_WORDS);
    luaL_argcheck(L, other != self.id, 2, "an agent is always its own ally");
    if (how != RELATION_HOSTILE) before_change(L);
    relations_set_own(self.world, self.id, other, lua_isnoneornil(L, 3) ? NULL : &how);
    return how != RELATION_HOSTILE ? after_change(L) : 0;
}

static int agent_set_faction(lua_State *L) {
    agent_ref self = check_actor(L);
    name faction = check_faction(L, 2);
    before_change(L);
    relations_set_faction(self.world, self.id, faction);
    return after_change(L);
}

static int level_set_relation(lua_State *L) {
    world *w = check_level(L)->world;
    name faction = check_faction(L, 2), toward = check_faction(L, 3);
    relation how = (relation)luaL_checkoption(L, 4, NULL, RELATION_WORDS);
    before_change(L);
    relations_set(w, faction, toward, how);
    return after_change(L);
}

static int agent_suspicion(lua_State *L) {
    agent_ref self = check_own(L);
    const char *reason = NULL;
    lua_pushnumber(L,
                   senses_notice_factor(self.sim->senses, self.id, handles_check(L, 2), &reason));
    lua_pushstring(L, reason);
    return 2;
}

const luaL_Reg RELATION_METHODS[] = {
    {"set_relation", agent_set_relation},
    {"set_faction", agent_set_faction},
    {"suspicion", agent_suspicion},
    {NULL, NULL},
};

const luaL_Reg LEVEL_RELATION_METHODS[] = {{"set_relation", level_set_relation}, {NULL, NULL}};
