/* What an agent carries, picks up and throws. */
#include "script/binding.h"

enum { PICKING_COST = 1000, RAY_COST = 50 };

static int agent_carrying(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushinteger(L, items_count(self.sim->items, self.id, check_item(L, 2)));
    return 1;
}

static int agent_pick_up(lua_State *L) {
    agent_ref self = check_doer(L);
    skulk_charge(L, PICKING_COST);
    lua_pushstring(L, items_pick_up(self.sim->items, self.id, check_between(L, 2, 0, 100)));
    return 1;
}

static int agent_loot_body(lua_State *L) {
    agent_ref self = check_doer(L);
    double arm = check_between(L, 2, 0, LONGEST_ARM);
    check_room_for_events(L);
    skulk_charge(L, PICKING_COST);
    lua_pushboolean(L, items_loot_body(self.sim->items, self.id, arm, lua_toboolean(L, 3)) > 0);
    return 1;
}

/* Metres above its place. It is seen on a table, and over one. */
static const double ITEM_HEIGHT = 1.2;

static int agent_item_spots(lua_State *L) {
    agent_ref self = check_own(L);
    double range = check_between(L, 2, 0, 200);
    place here = world_body(self.world, self.id)->position;
    int lying, count = 0;
    items_lying(self.sim->items, &lying);
    skulk_charge(L, self.sim->listing->items.count);
    lua_newtable(L);
    ARRAY_EACH (const listed, each, &self.sim->listing->items) {
        if (place_distance(each->at, here) > range) continue;
        skulk_charge(L, GLANCE_COST + lying);
        push_place(L, each->at, 3);
        set_text_field(L, "kind", each->name);
        set_flag_field(L, "there", items_find(self.sim->items, each->name, each->at) != NULL);
        set_flag_field(L, "in_view",
                       senses_sees_thing(self.sim->senses, self.id, each->at, ITEM_HEIGHT));
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int agent_throw(lua_State *L) {
    agent_ref self = check_doer(L);
    name kind = check_item(L, 2);
    skulk_charge(L, SOUND_COST);
    bool thrown = items_throw(self.sim->items, self.id, kind, check_place(L, 3));
    if (thrown) referee_note_deed(self.sim->referee, self.id);
    lua_pushboolean(L, thrown);
    return 1;
}

static int agent_can_throw(lua_State *L) {
    agent_ref self = check_known(L);
    name kind = check_item(L, 2);
    skulk_charge(L, RAY_COST);
    place from =
        lua_isnoneornil(L, 4) ? world_body(self.world, self.id)->position : check_place(L, 4);
    lua_pushboolean(L, items_can_throw(self.sim->items, kind, from, check_place(L, 3)));
    return 1;
}

static int agent_consume(lua_State *L) {
    agent_ref self = check_doer(L);
    lua_pushboolean(L, items_consume(self.sim->items, self.id, check_item(L, 2)));
    return 1;
}

static int agent_in_hand(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushstring(L, items_carried(self.sim->items, self.id)->in_hand);
    return 1;
}

static int agent_next_item(lua_State *L) {
    agent_ref self = check_doer(L);
    items_next(self.sim->items, self.id);
    return 0;
}

static int agent_set_flashlight(lua_State *L) {
    agent_ref self = check_actor(L);
    lights_switch(self.sim->lights, self.id, lua_isnone(L, 2) || lua_toboolean(L, 2));
    return 0;
}

static int agent_flashlight_on(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushboolean(L, lights_on(self.sim->lights, self.id));
    return 1;
}

static int agent_cloud(lua_State *L) {
    agent_ref self = check_known(L);
    place at =
        lua_isnoneornil(L, 2) ? world_body(self.world, self.id)->position : check_place(L, 2);
    lua_pushstring(L, clouds_at(self.sim->clouds, at));
    return 1;
}

const luaL_Reg ITEM_METHODS[] = {
    {"carrying", agent_carrying},
    {"pick_up", agent_pick_up},
    {"loot_body", agent_loot_body},
    {"item_spots", agent_item_spots},
    {"throw", agent_throw},
    {"consume", agent_consume},
    {"in_hand", agent_in_hand},
    {"next_item", agent_next_item},
    {"set_flashlight", agent_set_flashlight},
    {"flashlight_on", agent_flashlight_on},
    {"cloud", agent_cloud},
    {"can_throw", agent_can_throw},
    {NULL, NULL},
};
