/* Fills any map with a cast: seeded places that the player can reach, and a patrol for each. */
#include "script/library.h"
#include "sim/settings.h"
#include "sim/sim.h"
#include "world/agents.h"
#include "world/footing.h"
#include "world/space.h"
#include "world/spatial.h"

enum { WAYPOINT_TRIES = 8, PATROLS_KEPT_APART = 32 };

typedef struct populator {
    sim *sim;
    populate_settings settings;
    const archetype_rules *archetype;
    ways over;
    agent_id player;
    ARRAY(foothold) places;
} populator;

static const archetype_rules *archetype_named(const world *w, name wanted) {
    return &w->rules->archetypes[value_index(w->rules->archetype_list, wanted)];
}

/* So that nobody is put where it would be stuck, or walks there. */
static bool leads_both_ways(const populator *p, foothold a, foothold b) {
    return ways_connect(p->over, a, b) && ways_connect(p->over, b, a);
}

/* Lists the nodes of a region where nobody stands, far enough apart for bodies not to overlap. */
static void list_places(populator *p, foothold region) {
    world *w = p->sim->world;
    double radius = p->archetype->body.radius;
    int stride = max_int((int)ceil(2 * radius / space_grain(w)), 1);
    neighbour_list near = {0};
    for (foothold spot = {{0, 0}, 0}; spot.storey < world_storey_count(w); spot.storey++) {
        const grid *map = world_storey(w, spot.storey);
        for (spot.node.y = region.node.y % stride; spot.node.y < map->height;
             spot.node.y += stride) {
            for (spot.node.x = region.node.x % stride; spot.node.x < map->width;
                 spot.node.x += stride) {
                if (!leads_both_ways(p, region, spot)) continue;
                place at = ways_place(p->over, spot);
                world_near(w, at, 2 * radius, &near);
                if (near.count == 0 && world_grid_at(w, at) == map)
                    array_push(w->memory, &p->places, spot);
            }
        }
    }
    array_free(w->memory, &near);
}

/* Keeps to the places well away from the player, if there are enough of those. */
static void keep_clear_of_player(populator *p, int count) {
    if (p->player == NOBODY || p->archetype->playable) return;
    place player = world_body(p->sim->world, p->player)->position;
    int far = 0;
    ARRAY_EACH (foothold, each, &p->places) {
        foothold spot = *each;
        if (place_distance(ways_place(p->over, spot), player) < p->settings.clearance) continue;
        *each = p->places.items[far];
        p->places.items[far++] = spot;
    }
    if (far >= count) p->places.count = far;
}

static foothold take_place(populator *p) {
    int index = random_below(&p->sim->world->random, p->places.count);
    foothold taken = p->places.items[index];
    p->places.items[index] = p->places.items[--p->places.count];
    return taken;
}

/* The metres to the nearest waypoint of the latest patrols, up to the spacing that is wanted. */
static double room_from_others(const populator *p, place at) {
    const entities *all = &p->sim->world->entities;
    double room = p->settings.spacing;
    for (int i = max_int(all->routes.count - PATROLS_KEPT_APART, 0); i < all->routes.count; i++)
        ARRAY_EACH (const waypoint, stop, &all->routes.items[i].waypoints)
            room = min_of(room, place_distance(stop->at, at));
    return room;
}

/* Of a few random nodes, the one farthest from the route so far; and out of doorways and away from
 * other patrols, if it can be. */
static place pick_waypoint(const populator *p, const route *path, const flood *spread,
                           foothold home) {
    world *w = p->sim->world;
    place best = ways_place(p->over, home);
    double best_score = -1;
    for (int i = 0; i < WAYPOINT_TRIES; i++) {
        foothold spot = flood_node(spread, random_below(&w->random, flood_count(spread)));
        if (!ways_connect(p->over, spot, home)) continue;
        place at = ways_place(p->over, spot);
        double score = p->settings.reach;
        ARRAY_EACH (const waypoint, stop, &path->waypoints)
            score = min_of(score, place_distance(stop->at, at));
        if (p->settings.spacing > 0) score *= room_from_others(p, at) / p->settings.spacing;
        if (space_fits(w, at, bulk_round(p->settings.elbow_room))) score *= 4;
        if (score <= best_score) continue;
        best = at;
        best_score = score;
    }
    return best;
}

static name add_patrol(const populator *p, flood *spread, foothold from) {
    world *w = p->sim->world;
    route path = {.loop = true, .generated = true};
    for (int number = w->entities.routes.count + 1;
         !path.name || entities_route(&w->entities, path.name); number++) {
        char text[32];
        snprintf(text, sizeof text, "patrol#%d", number);
        path.name = world_name(w, text);
    }
    flood_run(spread, p->over, from, p->settings.reach);
    for (int i = 0; i < p->settings.waypoints; i++) {
        waypoint next = {pick_waypoint(p, &path, spread, from), p->settings.wait, NAN};
        array_push(w->memory, &path.waypoints, next);
    }
    entities_add_route(&w->entities, w->memory, path);
    return path.name;
}

/* Finds the places, and changes nothing. False if there are fewer than `count`. */
static bool prepare(populator *p, int count, problem *out) {
    world *w = p->sim->world;
    p->over = world_ways(w, (bulk){p->archetype->body.radius, NULL, p->archetype->links});
    foothold region;
    int64_t work = 0;
    if (p->player != NOBODY
            ? ways_nearest(p->over, world_body(w, p->player)->position, NULL, &region, &work)
            : ways_largest_region(p->over, &region))
        list_places(p, region);
    if (p->places.count >= count) return true;
    problem_set(out, NULL, 0, "there is room for only %d of \"%s\" where the player can go",
                p->places.count, p->archetype->name);
    array_free(w->memory, &p->places);
    return false;
}

static void place_agents(populator *p, int count, problem *out) {
    sim *s = p->sim;
    keep_clear_of_player(p, count);
    if (!s->patrol_flood) s->patrol_flood = flood_create(s->world->memory);
    for (int i = 0; i < count && p->places.count > 0; i++) {
        foothold spot = take_place(p);
        spawn from = {p->archetype->name, .at = ways_place(p->over, spot), .facing = NAN};
        if (!p->archetype->playable) from.path = add_patrol(p, s->patrol_flood, spot);
        sim_spawn(s, &from, out);
    }
    array_free(s->world->memory, &p->places);
}

bool sim_populate(sim *s, name archetype, int count, problem *out) {
    world *w = s->world;
    reader in = sim_reader(s, out);
    settings general;
    if (!settings_read(&in, s->scripts->library->definitions.modules, &general) ||
        !value_find(w->rules->archetype_list, "archetype", archetype, NULL, out))
        return false;
    populator cast = {s, general.populate, archetype_named(w, archetype),
                      .player = agents_first_playable(w)};
    bool needs_player = cast.player == NOBODY && !(cast.archetype->playable && count > 0);
    if (w->population + count + needs_player > MOST_AGENTS)
        return problem_set(out, NULL, 0, "a world holds at most %d agents", MOST_AGENTS);
    if (!prepare(&cast, count + needs_player, out)) return false;

    if (needs_player && cast.places.count > 0) {
        spawn player = {general.player, .at = ways_place(cast.over, take_place(&cast))};
        cast.player = sim_spawn(s, &player, out);
    }
    place_agents(&cast, count, out);
    return true;
}
