/* What an agent does to the world and to others, and its input. */
#include "combat/harm.h"
#include "script/binding.h"
#include "world/agents.h"
#include "world/space.h"

enum { ACTION_COST = 1000, FEELING_COST = 100 };

static int agent_sleep(lua_State *L) {
    check_actor(L);
    return sleep_for(L);
}

static int agent_carry_on(lua_State *L) {
    check_actor(L);
    scripts_of(L)->turn.carries_on = true;
    return 0;
}

static int agent_cool_down(lua_State *L) {
    agent_ref self = check_actor(L);
    if (!brains_cool_down(self.sim->brains, self.id, check_between(L, 2, 0, 1e6)))
        luaL_error(L, "no skill is running.");
    return 0;
}

static int agent_send(lua_State *L) {
    agent_ref self = check_doer(L);
    agent_id to = check_anyone(L, 2);
    event message = {check_event_kind(L, 3), .agent = to, .other = self.id,
                     .at = world_body(self.world, self.id)->position};
    bool there = world_alive(self.world, to);
    if (there) add_event(L, &self.world->pending, message, 4);
    lua_pushboolean(L, there);
    return 1;
}

static int agent_emit(lua_State *L) {
    agent_ref self = check_doer(L);
    event news = {check_event_kind(L, 2), .agent = self.id,
                  .at = world_body(self.world, self.id)->position};
    add_event(L, &self.world->log, news, 3);
    news = (event){news.kind, .other = self.id, .at = news.at};
    add_event(L, &self.world->pending, news, 3);
    return 0;
}

static int agent_noise(lua_State *L) {
    agent_ref self = check_doer(L);
    sound made = {check_sound(L, 2), world_body(self.world, self.id)->position, 1,
                  .maker = self.id};
    if (!lua_isnoneornil(L, 3)) made.carry = check_between(L, 3, 0, 100);
    world_sound(self.world, made);
    return 0;
}

static int agent_strike(lua_State *L) {
    agent_ref self = check_doer(L);
    agent_id victim = check_anyone(L, 2);
    double damage = check_between(L, 3, 0, 1e9), arm = check_between(L, 4, 0, 100);
    skulk_charge(L, ACTION_COST);
    name noise = lua_isnoneornil(L, 5) ? NULL : check_sound(L, 5);
    name kind = lua_isnoneornil(L, 6) ? world_name(self.world, "blow") : check_name(L, 6);
    bool landed =
        agents_can_touch(self.world, self.id, victim, arm) &&
        harm_deal(self.world, victim, harm_from(self.world, victim, self.id, kind, damage));
    if (landed) referee_note_deed(self.sim->referee, self.id);
    if (landed && noise)
        world_sound(self.world,
                    (sound){noise, world_body(self.world, victim)->position, 1, .maker = victim});
    lua_pushboolean(L, landed);
    return 1;
}

static int agent_can_touch(lua_State *L) {
    agent_ref self = check_known(L);
    place at = check_place(L, 2);
    double arm = check_between(L, 3, 0, 100);
    skulk_charge(L, FEELING_COST);
    if (lua_isnoneornil(L, 4))
        return lua_pushboolean(L, agents_can_touch_place(self.world, self.id, at, arm)), 1;
    place from = check_place(L, 4);
    double hand = body_hand(world_body(self.world, self.id));
    lua_pushboolean(L,
                    place_distance(from, at) <= arm && space_touches(self.world, from, at, hand));
    return 1;
}

static int agent_foe_within(lua_State *L) {
    agent_ref self = check_own(L);
    skulk_charge(L, FEELING_COST);
    agent_id foe = agents_foe_within(self.world, self.id, check_between(L, 2, 0, LONGEST_ARM),
                                     &self.sim->near);
    if (foe == NOBODY) return lua_pushnil(L), 1;
    const body *b = world_body(self.world, foe);
    const contact *known = senses_contact(self.sim->senses, foe, self.id);
    vec2 back = place_sub(world_body(self.world, self.id)->position, b->position);
    push_place(L, b->position, 3);
    set_agent_field(L, "agent", foe);
    set_number_field(L, "bearing", fabs(angle_between(b->facing, vec2_angle(back))));
    set_number_field(L, "awareness", known ? known->awareness : 0);
    return 1;
}

static int agent_use_point(lua_State *L) {
    agent_ref self = check_doer(L);
    check_room_for_events(L);
    skulk_charge(L, self.world->entities.points.count);
    lua_pushstring(L, agents_use_point(self.world, self.id, check_between(L, 2, 0, LONGEST_ARM)));
    return 1;
}

static int agent_input(lua_State *L) {
    agent_ref self = check_own(L);
    const input *held = inputs_of(self.sim->inputs, self.id);
    if (!held->present) return lua_pushnil(L), 1;
    lua_createtable(L, 0, 4);
    set_number_field(L, "move_x", held->move.x);
    set_number_field(L, "move_y", held->move.y);
    if (!isnan(held->aim.x)) set_number_field(L, "aim_x", held->aim.x);
    if (!isnan(held->aim.y)) set_number_field(L, "aim_y", held->aim.y);
    if (!isnan(held->aim.x) && !isnan(held->aim.z) && (self.world->storeys || held->aim.z != 0))
        set_number_field(L, "aim_z", held->aim.z);
    ARRAY_EACH (const name, button, &held->held)
        set_flag_field(L, *button, true);
    return 1;
}

static void push_figure(lua_State *L, agent_ref self, agent_id other) {
    const body *seen = world_body(self.world, other);
    const contact *known = senses_contact(self.sim->senses, other, self.id);
    place from = world_body(self.world, self.id)->position;
    push_place(L, seen->position, 6);
    set_agent_field(L, "agent", other);
    set_number_field(L, "facing", seen->facing);
    set_number_field(L, "velocity_x", seen->velocity.x);
    set_number_field(L, "velocity_y", seen->velocity.y);
    set_number_field(L, "awareness", known ? known->awareness : 0);
    set_flag_field(L, "hostile",
                   world_relation(self.world, world_agent(self.world, other),
                                  world_agent(self.world, self.id)) == RELATION_HOSTILE);
    const char *reason = NULL;
    if (world_is_suspicious(self.world, world_agent(self.world, other)) &&
        senses_notice_factor(self.sim->senses, other, self.id, &reason) > 0)
        set_text_field(L, "suspects", reason);
    set_flag_field(L, "covered",
                   seen->crouching &&
                       weapons_sheltered(self.world, seen->def, seen->position, from));
}

static int agent_on_screen(lua_State *L) {
    agent_ref self = check_own(L);
    const world *w = self.world;
    double range = check_between(L, 2, 0, 200);
    place here = world_body(w, self.id)->position;
    lua_newtable(L);
    if (!inputs_of(self.sim->inputs, self.id)->present) return 1;
    skulk_charge(L, ACTION_COST + w->population);
    int count = 0;
    EACH_SLOT (slot, w) {
        const agent *other = &w->agents.items[slot];
        const body *seen = &w->bodies.items[slot];
        if (!seen->alive || place_distance(seen->position, here) > range ||
            world_relation(w, world_agent(w, self.id), other) != RELATION_HOSTILE)
            continue;
        push_figure(L, self, other->id);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int agent_set_input(lua_State *L) {
    agent_ref self = check_actor(L);
    problem cause;
    reader in = sim_reader(self.sim, &cause);
    check_room_for_events(L);
    return inputs_set(self.sim->inputs, &in, self.id, check_data(L, 2)) ? 0
                                                                        : raise_problem(L, &cause);
}

const luaL_Reg ACTION_METHODS[] = {
    {"sleep", agent_sleep},
    {"carry_on", agent_carry_on},
    {"send", agent_send},
    {"cool_down", agent_cool_down},
    {"emit", agent_emit},
    {"noise", agent_noise},
    {"strike", agent_strike},
    {"input", agent_input},
    {"on_screen", agent_on_screen},
    {"set_input", agent_set_input},
    {"foe_within", agent_foe_within},
    {"use_point", agent_use_point},
    {"can_touch", agent_can_touch},
    {NULL, NULL},
};
