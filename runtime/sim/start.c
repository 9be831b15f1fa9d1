/* From a level to a world at tick 0, with a warning for each thing that had to be put right. */
#include "grid/clearance.h"
#include "level/level.h"
#include "sim/sim.h"
#include "world/agents.h"

static void warn(sim *s, const problem *text) {
    reports_add(&s->scripts->reports, REPORT_LEVEL_WARNING, 0, text, "");
}

/* Spaces are floor, so a map that is indented with the code moves away from all that is on it. */
static void check_indentation(sim *s, const level *plan) {
    const grid_def *map = &plan->grid;
    for (int row = 0; row < map->height; row++)
        if (map->symbols[(size_t)row * (size_t)map->width] != ' ') return;
    problem text;
    value_fail(value_get(plan->source, "map"), &text,
               "every row of the map starts with a space, which counts as floor. "
               "Remove the indentation, or write that floor as '.'.");
    warn(s, &text);
}

static const value *waypoint_source(const level *plan, name path, ptrdiff_t index) {
    const value *source = value_first(value_get(value_get(plan->source, "paths"), path));
    for (; index > 0; index--)
        source = source->next;
    return source;
}

static bool settle_route(sim *s, route *path, const value *source, problem *out) {
    const world *w = s->world;
    ARRAY_EACH (waypoint, stop, &path->waypoints) {
        if (!world_check_point(w, stop->at, source, out)) return false;
        if (grid_solid(w->grid, grid_cell_at(w->grid, stop->at))) {
            stop->at = agents_clear_place(w, stop->at, 0.49 * w->grid->cell_size);
            problem text;
            value_fail(source, &text,
                       "a waypoint of \"%s\" is in a wall, and was moved to (%g, %g)", path->name,
                       stop->at.x, stop->at.y);
            warn(s, &text);
        }
        source = source->next;
    }
    return true;
}

static bool lay_out_places(sim *s, const level *plan, problem *out) {
    world *w = s->world;
    w->places = plan->places;
    places_keep(&w->places, &w->keep);
    const value *source = value_first(value_get(plan->source, "paths"));
    ARRAY_EACH (route, path, &w->places.routes) {
        if (!settle_route(s, path, value_first(source), out)) return false;
        source = source->next;
    }
    static const char *const LISTS[] = {"posts", "points", "emitters", "items"};
    for (int i = 0; i < COUNT_OF(LISTS); i++) {
        VALUE_EACH (entry, value_get(plan->source, LISTS[i])) {
            const value *x = value_get(entry, "x"), *y = value_get(entry, "y");
            if (value_is_numeric(x) && value_is_numeric(y) &&
                !world_check_point(w, (vec2){value_number(x), value_number(y)}, entry, out))
                return false;
        }
    }
    VALUE_EACH (entry, value_get(plan->source, "emitters"))
        if (!sounds_check(s->sounds, value_get(entry, "sound")->text, entry, out)) return false;
    return true;
}

static bool lay_out_items(sim *s, const level *plan, const reader *in) {
    VALUE_EACH (entry, plan->items) {
        item lying;
        if (!record_read(in, entry, ITEM_FIELDS, &lying) ||
            !items_check(s->items, lying.kind, entry, in->problem))
            return false;
        items_place(s->items, lying);
    }
    return true;
}

static void check_footing(sim *s, const level *plan, const spawn *from, agent_id id) {
    const world *w = s->world;
    const body *b = world_body(w, id);
    const char *who = world_agent(w, id)->name;
    problem text;
    if (vec2_distance(b->position, from->at) > 0) {
        value_fail(from->source, &text, "\"%s\" overlaps a wall, and was moved to (%g, %g)", who,
                   b->position.x, b->position.y);
        warn(s, &text);
    } else if (b->kind == BODY_MOBILE && !circle_fits(w->grid, b->position, b->def->radius)) {
        value_fail(from->source, &text, "\"%s\" overlaps a wall, and fits nowhere on the map", who);
        warn(s, &text);
    }
    const route *path = places_route(&w->places, from->path);
    if (!path || b->kind != BODY_MOBILE) return;
    ARRAY_EACH (const waypoint, stop, &path->waypoints) {
        if (reach_connects(w, id, stop->at)) continue;
        value_fail(waypoint_source(plan, path->name, stop - path->waypoints.items), &text,
                   "\"%s\" cannot reach the waypoint (%g, %g) of \"%s\"", who, stop->at.x,
                   stop->at.y, path->name);
        warn(s, &text);
    }
}

static bool lay_out_spawns(sim *s, const level *plan, const reader *in) {
    s->mission->listed_spawns = value_count(plan->spawns);
    if (value_count(plan->spawns) > MOST_AGENTS)
        return value_fail(plan->spawns, in->problem, "there are %d spawns, but the limit is %d",
                          value_count(plan->spawns), MOST_AGENTS);
    VALUE_EACH (entry, plan->spawns) {
        spawn from;
        if (!spawn_read(in, entry, &from) || !sim_accepts(s, &from, in->problem)) return false;
        if (from.dormant && !from.name && !from.squad)
            return value_fail(entry, in->problem,
                              "a dormant spawn needs a name or a squad to be woken by");
        if (from.dormant)
            mission_add_dormant(s->mission, &from);
        else
            check_footing(s, plan, &from, sim_spawn(s, &from, in->problem));
    }
    return true;
}

bool sim_start(sim *s, const value *tree, uint64_t seed, problem *out) {
    world *w = s->world;
    reader in = sim_reader(s, out);
    level plan;
    if (!level_read(&in, &s->scratch, tree, &plan)) return false;
    w->seed = seed;
    w->random = random_seeded(seed, 0);
    w->grid = grid_create(w->memory, &plan.grid);
    check_indentation(s, &plan);
    return lay_out_places(s, &plan, out) && lay_out_items(s, &plan, &in) &&
           lay_out_spawns(s, &plan, &in) &&
           (!plan.script ||
            brains_set_level_script(s->brains, plan.script, value_get(tree, "script"), out));
}
