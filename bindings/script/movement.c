/* Orders to move and to turn. */
#include "movement/access.h"
#include "movement/crossings.h"
#include "script/binding.h"

enum { GO_COST = 1000 };
static const double FASTEST = 100;

static agent_ref check_mover(lua_State *L) {
    scripts_of(L)->turn.moved = true;
    return check_actor(L);
}

static int agent_go(lua_State *L) {
    agent_ref self = check_mover(L);
    destination goal = {.at = check_place(L, 2)};
    goal.speed = check_between(L, 3, 0.01, FASTEST);
    goal.within = lua_isnoneornil(L, 4) ? 0 : check_between(L, 4, 0, 1e6);
    goal.passing = lua_toboolean(L, 5);
    skulk_charge(L, GO_COST);
    access_review(self.sim->steering, self.id);
    place nearest = world_body(self.world, self.id)->position;
    bool going = steering_go(self.sim->steering, self.id, goal, &nearest);
    lua_pushboolean(L, going);
    if (going) return 1;
    referee_note_refusal(self.sim->referee, self.id);
    push_place(L, nearest, 0);
    return 2;
}

static int agent_go_by(lua_State *L) {
    agent_ref self = check_mover(L);
    destination goal = {.speed = check_between(L, 4, 0.01, FASTEST)};
    goal.within = lua_isnoneornil(L, 5) ? 0 : check_between(L, 5, 0, 1e6);
    access_review(self.sim->steering, self.id);
    costed_path found = check_costed_path(L, self, 2);
    if (!found.failure) {
        goal.at = found.points->items[found.points->count - 1].at;
        if (!steering_follow(self.sim->steering, self.id, goal, found.points))
            found.failure = "its body cannot walk";
    }
    if (found.failure) referee_note_refusal(self.sim->referee, self.id);
    lua_pushboolean(L, !found.failure);
    lua_pushstring(L, found.failure);
    return 2;
}

static int agent_drive(lua_State *L) {
    agent_ref self = check_mover(L);
    double x = check_between(L, 2, -FASTEST, FASTEST);
    steering_drive(self.sim->steering, self.id, (vec2){x, check_between(L, 3, -FASTEST, FASTEST)});
    return 0;
}

static int agent_stop(lua_State *L) {
    agent_ref self = check_actor(L);
    steering_stop(self.sim->steering, self.id);
    return 0;
}

static int agent_travel(lua_State *L) {
    agent_ref self = check_known(L);
    lua_pushstring(L, TRAVEL_WORDS[steering_status(self.sim->steering, self.id)]);
    return 1;
}

static int agent_hindrance(lua_State *L) {
    agent_ref self = check_known(L);
    hindrance why = steering_hindrance(self.sim->steering, self.id);
    lua_pushstring(L, why ? HINDRANCE_WORDS[why] : NULL);
    return 1;
}

static int agent_link(lua_State *L) {
    agent_ref self = check_known(L);
    const crossing *link = crossings_of(self.sim->steering, self.id);
    if (!link) return lua_pushnil(L), 1;
    lua_createtable(L, 0, 5);
    set_text_field(L, "kind", link->kind);
    push_place(L, link->from, 0);
    lua_setfield(L, -2, "from");
    push_place(L, link->to, 0);
    lua_setfield(L, -2, "to");
    set_number_field(L, "length", crossings_length(self.world, link));
    set_number_field(L, "along", link->along);
    return 1;
}

static int agent_cross(lua_State *L) {
    agent_ref self = check_actor(L);
    crossings_set_pace(self.sim->steering, self.id, check_between(L, 2, 0, FASTEST));
    return 0;
}

static int agent_use_link(lua_State *L) {
    agent_ref self = check_mover(L);
    lua_pushstring(L, crossings_use(self.sim->steering, self.id, check_between(L, 2, 0, 10)));
    return 1;
}

static aim check_aim(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return (aim){.kind = AIM_AHEAD};
    if (lua_type(L, index) == LUA_TNUMBER)
        return (aim){AIM_ANGLE, .angle = angle_wrap(check_finite(L, index))};
    return (aim){AIM_POINT, .point = place_xy(check_place(L, index))};
}

static int agent_face(lua_State *L) {
    agent_ref self = check_actor(L);
    steering_face(self.sim->steering, self.id, check_aim(L, 2));
    return 0;
}

static int agent_look(lua_State *L) {
    agent_ref self = check_actor(L);
    steering_look(self.sim->steering, self.id, check_aim(L, 2));
    return 0;
}

static int agent_crouch(lua_State *L) {
    agent_ref self = check_actor(L);
    steering_crouch(self.sim->steering, self.id, lua_isnone(L, 2) || lua_toboolean(L, 2));
    return 0;
}

const luaL_Reg MOVEMENT_METHODS[] = {
    {"go", agent_go},     {"go_by", agent_go_by},   {"drive", agent_drive},
    {"stop", agent_stop}, {"travel", agent_travel}, {"hindrance", agent_hindrance},
    {"face", agent_face}, {"look", agent_look},     {"crouch", agent_crouch},
    {"link", agent_link}, {"cross", agent_cross},   {"use_link", agent_use_link},
    {NULL, NULL},
};
