/* What enemies can see, and the search for an enemy that nobody can. */
#include "script/binding.h"
#include "world/space.h"

enum { LOOKUP_COST = 20 };
static const double LONGEST_VIEW = 100;

static stance opt_stance(lua_State *L, int index) {
    return lua_toboolean(L, index) ? STANCE_CROUCHING : STANCE_STANDING;
}

static int agent_exposed(lua_State *L) {
    agent_ref self = check_own(L);
    place at = check_place(L, 2);
    int64_t before = self.world->work;
    cell_exposure seen = exposure_to_enemies(self.sim->exposure, self.id, at);
    skulk_charge(L, LOOKUP_COST + self.world->work - before);
    lua_pushboolean(L, opt_stance(L, 3) == STANCE_CROUCHING ? seen.crouching : seen.standing);
    return 1;
}

static int agent_target_sees(lua_State *L) {
    agent_ref self = check_own(L);
    place at = check_place(L, 2);
    skulk_charge(L, LOOKUP_COST);
    lua_pushboolean(L, exposure_target_sees(self.sim->exposure, self.id, at, opt_stance(L, 3)));
    return 1;
}

/* ---- Searching ---- */

static search_news check_news(lua_State *L, const world *w, int index) {
    search_news news = {check_place(L, index), NEVER};
    luaL_argcheck(L, space_contains(w, news.at), index, "the place is off the map");
    if (lua_getfield(L, index, "age") == LUA_TNUMBER && lua_tonumber(L, -1) >= 0)
        news.tick = max_int(w->tick - ticks_from(lua_tonumber(L, -1)), 0);
    lua_pop(L, 1);
    return news;
}

static int agent_join_search(lua_State *L) {
    static const char *const REASONS[] = {
        [JOINED_NEARBY] = "no way there: searching round the nearest place that it can reach",
        [JOIN_FAILED] = "it stands where it cannot walk",
    };
    agent_ref self = check_actor(L);
    search_news news = check_news(L, self.world, 2);
    search_terms terms;
    check_record(L, 3, SEARCH_TERMS_FIELDS, &terms);
    int64_t before = self.world->work;
    join_result result = searches_join(self.sim->searches, self.id, news, terms);
    skulk_charge(L, LOOKUP_COST + self.world->work - before);
    lua_pushboolean(L, result != JOIN_FAILED);
    lua_pushstring(L, REASONS[result]);
    return 2;
}

static int agent_quit_search(lua_State *L) {
    agent_ref self = check_actor(L);
    searches_quit(self.sim->searches, self.id);
    return 0;
}

static agent_ref searching(lua_State *L, agent_ref self) {
    if (!searches_has(self.sim->searches, self.id))
        luaL_error(L,
                   "this agent is in no search. Call agent:join_search first, in the same skill.");
    return self;
}

static int push_found(lua_State *L, bool found, place at, int64_t work) {
    skulk_charge(L, LOOKUP_COST + work);
    if (!found) return lua_pushnil(L), 1;
    push_place(L, at, 0);
    return 1;
}

static int agent_claim_search(lua_State *L) {
    agent_ref self = searching(L, check_actor(L));
    claim_terms terms;
    check_record(L, 2, CLAIM_TERMS_FIELDS, &terms);
    int64_t before = self.world->work;
    place at = {0};
    bool found = searches_claim(self.sim->searches, self.id, terms, &at);
    return push_found(L, found, at, self.world->work - before);
}

static int agent_search_goal(lua_State *L) {
    agent_ref self = searching(L, check_own(L));
    place at;
    bool held = searches_held_claim(self.sim->searches, self.id, &at);
    return push_found(L, held, at, 0);
}

static int agent_search_view(lua_State *L) {
    agent_ref self = searching(L, check_own(L));
    double range = check_between(L, 2, 0, LONGEST_VIEW);
    int64_t before = self.world->work;
    place at = {0};
    bool found = searches_best_view(self.sim->searches, self.id, range, &at);
    return push_found(L, found, at, self.world->work - before);
}

static int agent_search_progress(lua_State *L) {
    agent_ref self = searching(L, check_own(L));
    lua_pushnumber(L, searches_progress(self.sim->searches, self.id));
    return 1;
}

const luaL_Reg SEARCH_METHODS[] = {
    {"exposed", agent_exposed},
    {"target_sees", agent_target_sees},
    {"join_search", agent_join_search},
    {"quit_search", agent_quit_search},
    {"claim_search", agent_claim_search},
    {"search_goal", agent_search_goal},
    {"search_view", agent_search_view},
    {"search_progress", agent_search_progress},
    {NULL, NULL},
};
