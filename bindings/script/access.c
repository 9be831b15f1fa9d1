/* Doors, and the locks on them and on links. */
#include "movement/access.h"
#include "script/binding.h"
#include "script/library.h"
#include "world/rules.h"
#include "world/space.h"

#include <string.h>

enum { DOOR_COST = 1000, LOCK_COST = 500, SUPPOSING_COST = 2000 };

static int agent_use_door(lua_State *L) {
    static const char *const WORDS[] = {NULL, "opened", "shut"};
    agent_ref self = check_doer(L);
    check_room_for_events(L);
    skulk_charge(L, DOOR_COST);
    door_use done = doors_use(self.sim->doors, self.id, check_between(L, 2, 0, LONGEST_ARM));
    if (done == DOOR_BARRED) return lua_pushnil(L), lua_pushliteral(L, "barred"), 2;
    lua_pushstring(L, WORDS[done]);
    return 1;
}

static int agent_doors(lua_State *L) {
    agent_ref self = check_own(L);
    int64_t cells = 0;
    const door_list *found =
        doors_near(self.sim->doors, self.id, check_between(L, 2, 0, 200), &cells);
    skulk_charge(L, cells + (int64_t)GLANCE_COST * found->count);
    lua_createtable(L, found->count, 0);
    for (int i = 0; i < found->count; i++) {
        const door_view *each = &found->items[i];
        push_place(L, each->at, 6);
        set_text_field(L, "symbol", (char[]){(char)each->symbol, '\0'});
        set_flag_field(L, "open", each->open);
        set_flag_field(L, "starts_open", each->starts_open);
        set_flag_field(L, "in_view", senses_sees_thing(self.sim->senses, self.id, each->face, 1));
        set_flag_field(L, "may_open", !access_bars(world_agent(self.world, self.id), each->symbol));
        if (world_has(self.world, each->by)) set_agent_field(L, "by", each->by);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* Each test's words as a list, however the level wrote them. */
static void push_needs(lua_State *L, const lock_needs *wanted) {
    lua_newtable(L);
    for (const lock_need *each = wanted->ways; each < wanted->ways + wanted->count; each++) {
        luaL_getsubtable(L, -1, each->test);
        lua_pushstring(L, each->word);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        lua_pop(L, 1);
    }
}

static int agent_locks(lua_State *L) {
    agent_ref self = check_own(L);
    const locks *all = &self.world->locks;
    skulk_charge(L, (int64_t)GLANCE_COST * all->list.count);
    lua_createtable(L, all->list.count, 0);
    for (int i = 0; i < all->list.count; i++) {
        const lock *each = &all->list.items[i];
        lua_createtable(L, 0, 4);
        set_text_field(L, "name", each->name);
        set_text_field(L, "kind", each->kind ? each->kind : "door");
        set_flag_field(L, "barred", locks_bar(self.world, each, self.id));
        push_needs(L, &each->now);
        lua_setfield(L, -2, "needs");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int agent_could_reach(lua_State *L) {
    agent_ref self = check_own(L);
    const world *w = self.world;
    place to = check_place(L, 2);
    luaL_checktype(L, 3, LUA_TTABLE);
    skulk_charge(L, SUPPOSING_COST + (int64_t)GLANCE_COST * w->locks.list.count);
    bulk size = bulk_of(w, self.id);
    for (int i = 0; i < w->locks.list.count; i++) {
        lua_rawgeti(L, 3, i + 1);
        if (lua_toboolean(L, -1)) size = access_past(w, self.id, size, &w->locks.list.items[i]);
        lua_pop(L, 1);
    }
    lua_pushboolean(L, space_can_walk(w, world_body(w, self.id)->position, to, size));
    return 1;
}

static int agent_has_ability(lua_State *L) {
    agent_ref self = check_known(L);
    const value *has = value_get(world_archetype(self.world, self.id)->abilities, check_name(L, 2));
    lua_pushboolean(L, has && has->truth);
    return 1;
}

static int set_lock(lua_State *L, sim *s, const lock_needs *wanted) {
    problem cause;
    skulk_charge(L, LOCK_COST);
    return locks_set(s->world, check_name(L, 2), wanted, &cause) ? 0 : raise_problem(L, &cause);
}

static int level_lock(lua_State *L) {
    sim *s = check_level(L);
    problem cause;
    reader in = sim_reader(s, &cause);
    const value *written = check_data(L, 3);
    lock_needs wanted;
    if (!needs_read(s->world, &in, s->scripts->library->definitions.modules, written, &wanted))
        return raise_problem(L, &cause);
    return set_lock(L, s, written ? &wanted : NULL);
}

static int level_unlock(lua_State *L) {
    return set_lock(L, check_level(L), &(lock_needs){.locked = false});
}

const luaL_Reg ACCESS_METHODS[] = {
    {"use_door", agent_use_door},       {"doors", agent_doors},
    {"has_ability", agent_has_ability}, {"locks", agent_locks},
    {"could_reach", agent_could_reach}, {NULL, NULL},
};

const luaL_Reg LOCK_METHODS[] = {{"lock", level_lock}, {"unlock", level_unlock}, {NULL, NULL}};
