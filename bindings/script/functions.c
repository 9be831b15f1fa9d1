/* The global `skulk`: the clock, the level's points, and a little geometry. */
#include "script/binding.h"
#include "world/questions.h"
#include "world/space.h"

static int skulk_time(lua_State *L) {
    lua_pushnumber(L, check_running(L)->tick * TICK_SECONDS);
    return 1;
}

static bool has_tag(const point *each, name wanted) {
    ARRAY_EACH (const name, own, &each->tags)
        if (*own == wanted) return true;
    return each->name == wanted;
}

static int skulk_points(lua_State *L) {
    const world *w = check_running(L);
    name wanted = lua_isnone(L, 1) ? NULL : check_name(L, 1);
    skulk_charge(L, 20 * (int64_t)w->entities.points.count);
    lua_newtable(L);
    lua_Integer count = 0;
    ARRAY_EACH (const point, each, &w->entities.points) {
        if (wanted && !has_tag(each, wanted)) continue;
        push_place(L, each->at, 3);
        set_text_field(L, "name", each->name);
        set_number_field(L, "facing", each->facing);
        scripts_push_value(scripts_of(L), each->data);
        lua_setfield(L, -2, "data");
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int skulk_surface(lua_State *L) {
    const world *w = check_running(L);
    place at = check_place(L, 1);
    if (!space_contains(w, at)) return lua_pushnil(L), 1;
    const grid *map = world_grid_at(w, at);
    const terrain *ground = grid_terrain(map, cell_under(map, at));
    int symbol = (int)(ground - map->legend);
    skulk_charge(L, 20);
    lua_createtable(L, 0, 4);
    /* A locked door opens to a character that no level can write. */
    set_text_field(L, "symbol", (char[]){(char)(symbol > '~' ? ground->shuts_to : symbol), '\0'});
    set_number_field(L, "noise", terrain_surface(ground).noise);
    set_number_field(L, "pace", terrain_surface(ground).pace);
    set_flag_field(L, "crawl", ground->surface.crawl);
    return 1;
}

static int skulk_groups(lua_State *L) {
    const world *w = check_running(L);
    place at = check_place(L, 1);
    skulk_charge(L, 20 * (int64_t)w->entities.groups.count);
    lua_newtable(L);
    lua_Integer count = 0;
    ARRAY_EACH (const group, each, &w->entities.groups) {
        if (!space_in_group(w, each, at)) continue;
        lua_createtable(L, 0, 2);
        set_text_field(L, "name", each->name);
        if (each->data)
            scripts_push_value(scripts_of(L), each->data);
        else
            lua_newtable(L);
        lua_setfield(L, -2, "data");
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int skulk_copy_place(lua_State *L) {
    push_place(L, check_place(L, 1), 0);
    return 1;
}

static int skulk_distance(lua_State *L) {
    place from = check_place(L, 1);
    lua_pushnumber(L, place_distance(from, check_place(L, 2)));
    return 1;
}

static int skulk_toward(lua_State *L) {
    place from = check_place(L, 1);
    vec2 direction = vec2_from_angle(angle_wrap(check_finite(L, 2)));
    push_place(
        L, space_over_ground(scripts_of(L)->world, from, vec2_scale(direction, check_finite(L, 3))),
        0);
    return 1;
}

static int skulk_turn(lua_State *L) {
    double from = check_finite(L, 1);
    lua_pushnumber(L, angle_between(from, check_finite(L, 2)));
    return 1;
}

static int skulk_draw(lua_State *L) {
    enum { DRAWING_COST = 100 };
    const double a_think = 0.1;
    sim *s = sim_of(L);
    if (!s->scripts->turn.running) return luaL_error(L, "skulk.draw works only inside a callback");
    sketch made = {.at = check_place(L, 1), .owner = s->scripts->turn.agent};
    if (lua_isnoneornil(L, 2)) lua_settop(L, 1), lua_newtable(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    made.to = lua_getfield(L, 2, "to") == LUA_TNIL ? made.at : check_place(L, lua_gettop(L));
    made.radius = opt_number_field(L, 2, "radius", 0);
    made.color = (int)clamp(opt_number_field(L, 2, "color", 0), 0, 0xffffff);
    made.until = world_tick_in(s->world, opt_number_field(L, 2, "seconds", a_think));
    if (lua_getfield(L, 2, "label") != LUA_TNIL)
        snprintf(made.label, sizeof made.label, "%s",
                 sandbox_tostring(L, lua_gettop(L), &(size_t){0}));
    skulk_charge(L, DRAWING_COST);
    sketches_add(s->sketches, &made);
    return 0;
}

static int skulk_ask_game(lua_State *L) {
    enum { QUESTION_COST = 500 };
    questions *asking = check_running(L)->questions;
    size_t size;
    const char *question = luaL_checklstring(L, 1, &size);
    luaL_argcheck(L, size > 0 && size <= NAME_LONGEST && strlen(question) == size, 1,
                  "a question has a name of 1 to 200 bytes");
    skulk_charge(L, QUESTION_COST);
    const value *about = check_data(L, 2);
    value_write(questions_begin(asking, question), NULL, about);
    const value *answer = questions_ask(asking);
    skulk_charge(L, (int64_t)asking->answer_size);
    scripts_push_value(scripts_of(L), answer);
    return 1;
}

const luaL_Reg FUNCTIONS[] = {
    {"time", skulk_time},
    {"points", skulk_points},
    {"place", skulk_copy_place},
    {"distance", skulk_distance},
    {"toward", skulk_toward},
    {"turn", skulk_turn},
    {"draw", skulk_draw},
    {"groups", skulk_groups},
    {"surface", skulk_surface},
    {"ask", skulk_ask_game},
    {NULL, NULL},
};
