/* What an agent believes about its enemies, and the facts that it shares. */
#include "script/binding.h"
#include "world/rules.h"

enum { TELLING_COST = 1000, LOOKING_COST = 100 };

/* Besides a few about each agent. Only a script that makes keys up comes near it. */
enum { MOST_FACTS = 10000, FACTS_ABOUT_AN_AGENT = 8 };

static void push_news(lua_State *L, agent_ref self, const fact *known) {
    push_place(L, known->at, 6); /* eight keys take half the room of nine */
    set_agent_field(L, "agent", known->about);
    set_agent_field(L, "source", knowledge_source(self.sim->knowledge, self.id, known));
    set_number_field(L, "age", (self.world->tick - known->tick) * TICK_SECONDS);
}

static int push_belief(lua_State *L, agent_ref self, const fact *belief) {
    if (!belief) return lua_pushnil(L), 1;
    const contact *own = senses_contact(self.sim->senses, self.id, belief->about);
    push_news(L, self, belief);
    set_number_field(L, "velocity_x", belief->velocity.x);
    set_number_field(L, "velocity_y", belief->velocity.y);
    set_flag_field(L, "visible", own && own->spotted);
    if (belief->crouching && world_has(self.world, belief->about) &&
        weapons_sheltered(self.world, world_body(self.world, belief->about)->def, belief->at,
                          world_body(self.world, self.id)->position))
        set_flag_field(L, "covered", true);
    return 1;
}

static agent_id opt_subject(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? NOBODY : check_anyone(L, index);
}

/* About the second argument, or else about its target. */
static const fact *check_belief(lua_State *L, agent_ref self) {
    const knowledge *known = self.sim->knowledge;
    agent_id about = opt_subject(L, 2);
    return about ? knowledge_find(known, self.id, NULL, about) : knowledge_target(known, self.id);
}

static int agent_belief(lua_State *L) {
    agent_ref self = check_own(L);
    return push_belief(L, self, check_belief(L, self));
}

static int agent_belief_distance(lua_State *L) {
    agent_ref self = check_own(L);
    const fact *belief = check_belief(L, self);
    if (!belief) return lua_pushnil(L), 1;
    const contact *own = senses_contact(self.sim->senses, self.id, belief->about);
    lua_pushnumber(L, place_distance(world_body(self.world, self.id)->position, belief->at));
    lua_pushnumber(L, (self.world->tick - belief->tick) * TICK_SECONDS);
    lua_pushboolean(L, own && own->spotted);
    return 3;
}

static int agent_nearest_enemy(lua_State *L) {
    agent_ref self = check_own(L);
    double staleness = lua_isnoneornil(L, 2) ? 0 : check_finite(L, 2);
    double loyalty = lua_isnoneornil(L, 3) ? 0 : check_finite(L, 3);
    agent_id found = knowledge_nearest_enemy(self.sim->knowledge, self.id, staleness, loyalty);
    skulk_push_agent(L, (skulk_agent){found});
    return 1;
}

static int agent_beliefs(lua_State *L) {
    agent_ref self = check_own(L);
    const knowledge *known = self.sim->knowledge;
    int cursor = 0, pushed = 0;
    skulk_charge(L, 30 * (int64_t)knowledge_count(known, self.id));
    lua_newtable(L);
    for (const fact *each; (each = knowledge_next_enemy(known, self.id, &cursor));) {
        push_belief(L, self, each);
        lua_rawseti(L, -2, ++pushed);
    }
    return 1;
}

static int agent_believe(lua_State *L) {
    agent_ref self = check_actor(L);
    fact news = {.about = check_anyone(L, 2)};
    news.at = check_place(L, 3);
    news.velocity.x = opt_number_field(L, 3, "velocity_x", 0);
    news.velocity.y = opt_number_field(L, 3, "velocity_y", 0);
    skulk_charge(L, TELLING_COST);
    knowledge_learn(self.sim->knowledge, self.id, news);
    return 0;
}

static int agent_share(lua_State *L) {
    static const field FIELDS[] = {
        FIELD_AS("agent", fact, about, FIELD_AGENT),
        FIELD(fact, detail, FIELD_NAME),
        FIELD(fact, amount, FIELD_NUMBER),
        END_OF_FIELDS,
    };
    agent_ref self = check_actor(L);
    fact news = {.key = check_name(L, 2)};
    news.at = lua_isnoneornil(L, 3) ? world_body(self.world, self.id)->position : check_place(L, 3);
    if (!lua_isnoneornil(L, 4)) check_record(L, 4, FIELDS, &news);
    int known = knowledge_count(self.sim->knowledge, self.id);
    if (known >= MOST_FACTS + FACTS_ABOUT_AN_AGENT * self.world->population &&
        !knowledge_find(self.sim->knowledge, self.id, news.key, news.about))
        return luaL_error(L,
                          "this agent knows %d facts already. Put what varies in the detail or "
                          "the amount, and not in the key.",
                          known);
    skulk_charge(L, TELLING_COST);
    knowledge_learn(self.sim->knowledge, self.id, news);
    return 0;
}

static int agent_fact(lua_State *L) {
    agent_ref self = check_own(L);
    name key = check_name(L, 2);
    const fact *known = knowledge_find(self.sim->knowledge, self.id, key, opt_subject(L, 3));
    if (!known) return lua_pushnil(L), 1;
    push_news(L, self, known);
    set_text_field(L, "detail", known->detail);
    set_number_field(L, "amount", known->amount);
    return 1;
}

static int agent_forget(lua_State *L) {
    agent_ref self = check_actor(L);
    if (lua_type(L, 2) == LUA_TSTRING) {
        name key = check_name(L, 2);
        knowledge_forget(self.sim->knowledge, self.id, key, opt_subject(L, 3));
    } else {
        knowledge_forget(self.sim->knowledge, self.id, NULL, check_anyone(L, 2));
    }
    return 0;
}

static int agent_allies(lua_State *L) {
    agent_ref self = check_own(L);
    const world *w = self.world;
    double range = check_between(L, 2, 0, 1e5);
    world_near_of(self.world, world_allies(w, self.id), world_body(w, self.id)->position, range,
                  &self.sim->near);
    skulk_charge(L, LOOKING_COST + self.sim->near.count);
    lua_newtable(L);
    lua_Integer count = 0;
    ARRAY_EACH (const neighbour, each, &self.sim->near) {
        agent_id other = w->agents.items[each->slot].id;
        if (!world_alive(w, other) || !world_are_comrades(w, self.id, other)) continue;
        skulk_push_agent(L, (skulk_agent){other});
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

const luaL_Reg KNOWLEDGE_METHODS[] = {
    {"belief", agent_belief},
    {"beliefs", agent_beliefs},
    {"believe", agent_believe},
    {"share", agent_share},
    {"fact", agent_fact},
    {"forget", agent_forget},
    {"allies", agent_allies},
    {"belief_distance", agent_belief_distance},
    {"nearest_enemy", agent_nearest_enemy},
    {NULL, NULL},
};
