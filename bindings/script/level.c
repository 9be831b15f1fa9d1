/* What a level's script can do. */
#include "combat/harm.h"
#include "script/binding.h"
#include "world/agents.h"
#include "world/footing.h"

enum { SPAWN_COST = 1000, CELL_COST = 500, HARM_COST = 200, PARAM_COST = 5, VARIANT_COST = 10 };

static agent_id spawn_from(lua_State *L, sim *s, const value *table) {
    problem cause;
    reader in = sim_reader(s, &cause);
    spawn from;
    skulk_charge(L, SPAWN_COST);
    agent_id id = spawn_read(&in, table, &from) ? sim_spawn(s, &from, &cause) : NOBODY;
    if (id == NOBODY) raise_problem(L, &cause);
    return id;
}

static int level_spawn(lua_State *L) {
    sim *s = check_level(L);
    skulk_push_agent(L, (skulk_agent){spawn_from(L, s, check_data(L, 2))});
    return 1;
}

/* Those who have been woken already still count. */
static void check_wakeable(lua_State *L, const sim *s, name called) {
    suggestion hint = {.typed = called};
    ARRAY_EACH (const listed, each, &s->listing->spawns) {
        agent_id woken = each->name ? agents_find(s->world, each->name) : NOBODY;
        if (!each->dormant &&
            (!woken || each->name == called || world_agent(s->world, woken)->squad == called))
            return;
        for (int squad = 0; squad <= 1; squad++) {
            const value *known = value_get(each->dormant, squad ? "squad" : "name");
            if (value_is(known, VALUE_STRING)) suggestion_offer(&hint, known->text);
        }
    }
    warn_of_unknown(L, "the level has no dormant spawn or squad", &hint);
}

static int level_wake(lua_State *L) {
    sim *s = check_level(L);
    name called = check_name(L, 2);
    lua_newtable(L);
    skulk_charge(L, s->listing->spawns.count);
    if (listing_find_dormant(s->listing, called, 0) < 0) check_wakeable(L, s, called);
    for (int count = 1, next = 0; (next = listing_find_dormant(s->listing, called, next)) >= 0;
         count++) {
        listed *entry = &s->listing->spawns.items[next];
        agent_id id = spawn_from(L, s, entry->dormant);
        entry->dormant = NULL;
        entry->name = world_agent(s->world, id)->name;
        skulk_push_agent(L, (skulk_agent){id});
        lua_rawseti(L, -2, count);
    }
    return 1;
}

static int level_remove(lua_State *L) {
    sim *s = check_level(L);
    sim_remove(s, handles_check(L, 2));
    return 0;
}

static int level_agent(lua_State *L) {
    sim *s = check_level_asked(L);
    skulk_push_agent(L, (skulk_agent){agents_find(s->world, luaL_checkstring(L, 2))});
    return 1;
}

static int push_agents(lua_State *L, bool playable_only) {
    const world *w = check_level_asked(L)->world;
    skulk_charge(L, w->agents.count);
    lua_newtable(L);
    lua_Integer count = 0;
    EACH_SLOT (slot, w) {
        agent_id id = w->agents.items[slot].id;
        if (playable_only && !world_archetype(w, id)->playable) continue;
        skulk_push_agent(L, (skulk_agent){id});
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int level_agents(lua_State *L) {
    return push_agents(L, false);
}

static int level_players(lua_State *L) {
    return push_agents(L, true);
}

static int level_send(lua_State *L) {
    world *w = check_level(L)->world;
    agent_id to = handles_check(L, 2);
    add_event(L, &w->pending, (event){check_event_kind(L, 3), .agent = to}, 4);
    return 0;
}

static int level_emit(lua_State *L) {
    world *w = check_level(L)->world;
    add_event(L, &w->log, (event){.kind = check_event_kind(L, 2)}, 3);
    return 0;
}

static int level_noise(lua_State *L) {
    sim *s = check_level(L);
    sound made = {check_sound(L, 2), .carry = 1};
    made.at = check_place(L, 3);
    problem cause;
    if (!world_check_point(s->world, made.at, NULL, &cause)) return raise_problem(L, &cause);
    world_sound(s->world, made);
    return 0;
}

static int level_damage(lua_State *L) {
    static const field FIELDS[] = {
        FIELD(harm, kind, FIELD_NAME),
        FIELD(harm, detail, FIELD_NAME),
        FIELD(harm, by, FIELD_AGENT),
        END_OF_FIELDS,
    };
    world *w = check_level(L)->world;
    agent_id victim = handles_check(L, 2);
    harm given;
    check_record(L, 5, FIELDS, &given);
    harm dealt = harm_from(w, victim, given.by, harm_kind(w, given.kind, "level"),
                           check_between(L, 3, 0, 1e9));
    dealt.detail = given.detail;
    if (!lua_isnoneornil(L, 4)) dealt.at = check_place(L, 4);
    skulk_charge(L, HARM_COST);
    lua_pushboolean(L, harm_deal(w, victim, dealt));
    return 1;
}

static int level_set_cell(lua_State *L) {
    sim *s = check_level(L);
    place at = check_place(L, 2);
    const char *symbol = luaL_checkstring(L, 3);
    problem cause;
    skulk_charge(L, CELL_COST);
    const grid *map = world_grid_at(s->world, at);
    bool changed = world_check_point(s->world, at, NULL, &cause) &&
                   sim_set_cell(s, map->storey, cell_under(map, at), symbol, &cause);
    return changed ? 0 : raise_problem(L, &cause);
}

static int level_set_param(lua_State *L) {
    sim *s = check_level(L);
    luaL_checkstring(L, 2);
    luaL_checkany(L, 3);
    name whose = lua_isnoneornil(L, 4) ? NULL : world_agent(s->world, handles_check(L, 4))->name;
    lua_settop(L, 3);
    lua_createtable(L, 0, 3);
    lua_rotate(L, 2, 1);
    lua_setfield(L, 2, "value");
    lua_setfield(L, 2, "param");
    set_text_field(L, "agent", whose);
    problem cause;
    reader in = sim_reader(s, &cause);
    skulk_charge(L, SPAWN_COST + (int64_t)PARAM_COST * s->world->population +
                        (int64_t)VARIANT_COST * value_count(s->world->rules->archetype_list));
    return variants_set_param(s->variants, &in, check_data(L, 2)) ? 0 : raise_problem(L, &cause);
}

static int level_has_group(lua_State *L) {
    const world *w = check_level_asked(L)->world;
    lua_pushboolean(L, entities_group(&w->entities, check_name(L, 2)) != NULL);
    return 1;
}

static int level_finish(lua_State *L) {
    sim *s = check_level(L);
    mission_finish(s->mission, check_name(L, 2));
    return 0;
}

static int level_sleep(lua_State *L) {
    check_level(L);
    return sleep_for(L);
}

const luaL_Reg LEVEL_METHODS[] = {
    {"spawn", level_spawn},         {"wake", level_wake},
    {"remove", level_remove},       {"agent", level_agent},
    {"agents", level_agents},       {"players", level_players},
    {"send", level_send},           {"emit", level_emit},
    {"noise", level_noise},         {"damage", level_damage},
    {"set_cell", level_set_cell},   {"has_group", level_has_group},
    {"finish", level_finish},       {"sleep", level_sleep},
    {"set_param", level_set_param}, {NULL, NULL},
};
