/* What an agent has perceived. */
#include "script/binding.h"

#include "world/rules.h"
#include "world/space.h"

static double seconds_since(const world *w, int tick) {
    return (w->tick - tick) * TICK_SECONDS;
}

static double age_of(const world *w, const contact *known) {
    return known->in_view_since ? 0 : seconds_since(w, known->seen);
}

static int push_contact(lua_State *L, const world *w, const contact *known) {
    if (!known) return lua_pushnil(L), 1;
    push_place(L, known->at, 7);
    set_agent_field(L, "agent", known->who);
    set_number_field(L, "velocity_x", known->velocity.x);
    set_number_field(L, "velocity_y", known->velocity.y);
    set_number_field(L, "speed", vec2_length(known->velocity));
    set_number_field(L, "awareness", known->awareness);
    set_number_field(L, "age", age_of(w, known));
    set_flag_field(L, "visible", known->in_view_since != 0);
    return 1;
}

/* Of the second argument, which may be an agent that has gone. */
static const contact *check_contact(lua_State *L, agent_ref self) {
    agent_id other = check_anyone(L, 2);
    const world *w = self.world;
    if (world_has(w, other) &&
        world_relation(w, world_agent(w, self.id), world_agent(w, other)) != RELATION_HOSTILE)
        senses_mind_company(self.sim->senses, self.id);
    return senses_contact(self.sim->senses, self.id, other);
}

static int agent_contact(lua_State *L) {
    agent_ref self = check_own(L);
    return push_contact(L, self.world, check_contact(L, self));
}

static int agent_contacts(lua_State *L) {
    agent_ref self = check_own(L);
    int count;
    senses_mind_company(self.sim->senses, self.id);
    const contact *all = senses_contacts(self.sim->senses, self.id, &count);
    skulk_charge(L, 30 * (int64_t)count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_contact(L, self.world, &all[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int agent_threat(lua_State *L) {
    agent_ref self = check_own(L);
    return push_contact(L, self.world, senses_threat(self.sim->senses, self.id));
}

static int agent_awareness(lua_State *L) {
    agent_ref self = check_own(L);
    const contact *known =
        lua_isnoneornil(L, 2) ? senses_threat(self.sim->senses, self.id) : check_contact(L, self);
    lua_pushnumber(L, known ? known->awareness : 0);
    return 1;
}

static int agent_can_see(lua_State *L) {
    const contact *known = check_contact(L, check_own(L));
    lua_pushboolean(L, known && known->in_view_since);
    return 1;
}

static int agent_last_seen(lua_State *L) {
    agent_ref self = check_known(L);
    const contact *known = check_contact(L, self);
    if (!known) return lua_pushnil(L), 1;
    lua_pushnumber(L, age_of(self.world, known));
    return 1;
}

static int agent_view_distance(lua_State *L) {
    agent_ref self = check_own(L);
    const body *b = world_body(self.world, self.id);
    vec2 direction = vec2_from_angle(angle_wrap(check_finite(L, 2)));
    double range = check_between(L, 3, 0, 1000);
    skulk_charge(L, (int64_t)(range / space_grain(self.world)));
    space_line line = {b->position, place_along(b->position, direction, range), body_eye(b),
                       body_eye(b)};
    lua_pushnumber(L, range * space_reach(self.world, line, RAY_SIGHT));
    return 1;
}

static int agent_in_view(lua_State *L) {
    agent_ref self = check_known(L);
    viewpoint eye = viewpoint_of(world_body(self.world, self.id));
    double height = exposure_height(self.sim->exposure, STANCE_STANDING);
    skulk_charge(L, 50);
    lua_pushboolean(L, exposure_sees(self.sim->exposure, self.id, &eye,
                                     space_floor(self.world, check_place(L, 2)), height));
    return 1;
}

static int agent_interest(lua_State *L) {
    agent_ref self = check_own(L);
    const interest *current = senses_interest(self.sim->senses, self.id);
    if (!current) return lua_pushnil(L), 1;
    push_place(L, current->at, 4);
    if (world_has(self.world, current->cause)) set_agent_field(L, "agent", current->cause);
    set_text_field(L, "kind", current->kind);
    set_number_field(L, "age", seconds_since(self.world, current->tick));
    lua_pushinteger(L, current->priority);
    lua_setfield(L, -2, "priority");
    return 1;
}

static int agent_add_interest(lua_State *L) {
    agent_ref self = check_actor(L);
    interest noticed = {.kind = check_name(L, 2)};
    noticed.at = check_place(L, 3);
    noticed.priority = (int)check_finite(L, 4);
    skulk_charge(L, 2000);
    lua_pushboolean(L, space_contains(self.world, noticed.at) &&
                           senses_notice(self.sim->senses, self.id, noticed));
    return 1;
}

static int agent_dismiss_interest(lua_State *L) {
    agent_ref self = check_actor(L);
    senses_dismiss_interest(self.sim->senses, self.id);
    return 0;
}

static int agent_retire_interest(lua_State *L) {
    agent_ref self = check_actor(L);
    senses_retire_interest(self.sim->senses, self.id);
    return 0;
}

static int agent_in_combat(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, senses_in_combat(self.sim->senses, self.id));
    return 1;
}

static int agent_mood(lua_State *L) {
    agent_ref self = check_known(L);
    push_name(L, senses_mood(self.sim->senses, self.id));
    return 1;
}

static int check_mood_taken(lua_State *L, agent_ref self, name mood, bool taken) {
    if (taken) return 0;
    return luaL_error(L, "%s has no mood \"%s\". List it in the archetype's senses.moods.",
                      world_agent(self.world, self.id)->archetype, mood);
}

static int agent_set_mood(lua_State *L) {
    agent_ref self = check_actor(L);
    name mood = lua_isnoneornil(L, 2) ? NULL : check_name(L, 2);
    return check_mood_taken(L, self, mood, senses_set_mood(self.sim->senses, self.id, mood));
}

static int agent_add_mood(lua_State *L) {
    agent_ref self = check_actor(L);
    name mood = check_name(L, 2);
    bool on = lua_isnone(L, 3) || lua_toboolean(L, 3);
    return check_mood_taken(L, self, mood, senses_stack_mood(self.sim->senses, self.id, mood, on));
}

static int agent_has_mood(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, senses_has_mood(self.sim->senses, self.id, check_name(L, 2)));
    return 1;
}

static int agent_target(lua_State *L) {
    agent_ref self = check_known(L);
    agent_id target = world_agent(self.world, self.id)->target;
    skulk_push_agent(L, (skulk_agent){world_has(self.world, target) ? target : NOBODY});
    return 1;
}

static int agent_set_target(lua_State *L) {
    agent_ref self = check_actor(L);
    world_agent(self.world, self.id)->target = lua_isnoneornil(L, 2) ? NOBODY : handles_check(L, 2);
    return 0;
}

const luaL_Reg SENSES_METHODS[] = {
    {"contact", agent_contact},
    {"contacts", agent_contacts},
    {"threat", agent_threat},
    {"awareness", agent_awareness},
    {"can_see", agent_can_see},
    {"last_seen", agent_last_seen},
    {"view_distance", agent_view_distance},
    {"in_view", agent_in_view},
    {"interest", agent_interest},
    {"add_interest", agent_add_interest},
    {"dismiss_interest", agent_dismiss_interest},
    {"retire_interest", agent_retire_interest},
    {"in_combat", agent_in_combat},
    {"mood", agent_mood},
    {"set_mood", agent_set_mood},
    {"add_mood", agent_add_mood},
    {"has_mood", agent_has_mood},
    {"target", agent_target},
    {"set_target", agent_set_target},
    {NULL, NULL},
};
