/* What the player is to do, and where. */
#include "script/binding.h"
#include "world/footing.h"
#include "world/space.h"

enum { PLACES_ACROSS = 12, PLACE_COST = 50 };

static int raise_unknown(lua_State *L, const char *what, const suggestion *hint) {
    problem cause;
    problem_set(&cause, NULL, 0, "the level has no %s \"%s\".", what, hint->typed);
    suggestion_append(hint, &cause);
    return raise_problem(L, &cause);
}

static void check_group(lua_State *L, name called) {
    suggestion hint;
    if (!find_group(L, called, &hint)) raise_unknown(L, "group", &hint);
}

static void check_point(lua_State *L, const world *w, name called) {
    suggestion hint = {.typed = called};
    skulk_charge(L, w->entities.points.count);
    ARRAY_EACH (const point, each, &w->entities.points) {
        if (each->name == called) return;
        if (each->name) suggestion_offer(&hint, each->name);
    }
    raise_unknown(L, "point", &hint);
}

static int level_set_objective(lua_State *L) {
    static const field FIELDS[] = {
        FIELD(objective, reach, FIELD_NAME),
        FIELD(objective, use, FIELD_NAME),
        FIELD(objective, take, FIELD_NAME),
        END_OF_FIELDS,
    };
    sim *s = check_level(L);
    objective wanted = {0};
    if (lua_istable(L, 3))
        check_record(L, 3, FIELDS, &wanted);
    else if (!lua_isnoneornil(L, 3))
        wanted.reach = check_name(L, 3);
    wanted.text = lua_isnoneornil(L, 2) ? NULL : check_name(L, 2);
    problem cause;
    if (wanted.take && !items_check_carried(s->items, wanted.take, NULL, &cause))
        return raise_problem(L, &cause);
    if (wanted.use) check_point(L, s->world, wanted.use);
    if (wanted.reach) check_group(L, wanted.reach);
    s->mission->objective = wanted;
    return 0;
}

static int skulk_objective(lua_State *L) {
    check_running(L);
    const objective *now = &sim_of(L)->mission->objective;
    lua_createtable(L, 0, 2);
    set_text_field(L, "text", now->text);
    set_text_field(L, "reach", now->reach);
    set_text_field(L, "use", now->use);
    set_text_field(L, "take", now->take);
    return 1;
}

/* About one for each cell, up to a limit. */
static int parts_of(const world *w, double length) {
    return (int)clamp(ceil(length / space_grain(w)), 1, PLACES_ACROSS);
}

static int skulk_places_in(lua_State *L) {
    const world *w = check_running(L);
    const group *area = entities_group(&w->entities, check_name(L, 1));
    lua_newtable(L);
    if (!area) return 1;
    box bounds = group_bounds(area);
    vec2 size = vec2_sub(bounds.max, bounds.min);
    int columns = parts_of(w, size.x), rows = parts_of(w, size.y), count = 0;
    skulk_charge(L, (int64_t)PLACE_COST * columns * rows);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            vec2 offset = {size.x * (column + 0.5) / columns, size.y * (row + 0.5) / rows};
            place at = space_floor(
                w, place_at(vec2_add(bounds.min, offset), isnan(area->z) ? -INFINITY : area->z));
            if (!space_contains(w, at) || !space_in_group(w, area, at) ||
                !space_fits(w, at, bulk_round(space_grain(w) / 4)))
                continue;
            push_place(L, at, 0);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

const luaL_Reg LEVEL_OBJECTIVE_METHODS[] = {{"set_objective", level_set_objective}, {NULL, NULL}};

const luaL_Reg OBJECTIVE_FUNCTIONS[] = {
    {"objective", skulk_objective}, {"places_in", skulk_places_in}, {NULL, NULL}};
