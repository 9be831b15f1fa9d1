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
    const nav *layer;
    agent_id player;
    place start; /* the cast goes where it can be walked to from */
    ARRAY(cell) places;
} populator;

static const archetype_rules *archetype_named(const world *w, name wanted) {
    return &w->rules->archetypes[value_index(w->rules->archetype_list, wanted)];
}

/* Lists the nodes of a region where nobody stands, far enough apart for bodies not to overlap. */
static void list_places(populator *p, cell region) {
    world *w = p->sim->world;
    double radius = p->archetype->body.radius;
    int stride = max_int((int)ceil(2 * radius / space_grain(w)), 1);
    const grid *map = world_grid_at(w, p->start);
    neighbour_list near = {0};
    for (cell spot = {0, region.y % stride}; spot.y < map->height; spot.y += stride) {
        for (spot.x = region.x % stride; spot.x < map->width; spot.x += stride) {
            if (!nav_connected(p->layer, region, spot)) continue;
            world_near(w, node_place(p->layer, spot), 2 * radius, &near);
            if (near.count == 0) array_push(w->memory, &p->places, spot);
        }
    }
    array_free(w->memory, &near);
}

/* Keeps to the places well away from the player, if there are enough of those. */
static void keep_clear_of_player(populator *p, int count) {
    if (p->player == NOBODY || p->archetype->playable) return;
    place player = world_body(p->sim->world, p->player)->position;
    int far = 0;
    ARRAY_EACH (cell, each, &p->places) {
        cell spot = *each;
        if (place_distance(node_place(p->layer, spot), player) < p->settings.clearance) continue;
        *each = p->places.items[far];
        p->places.items[far++] = spot;
    }
    if (far >= count) p->places.count = far;
}

static cell take_place(populator *p) {
    int index = random_below(&p->sim->world->random, p->places.count);
    cell taken = p->places.items[index];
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
static place pick_waypoint(const populator *p, const route *path, const cell *nodes, int count) {
    world *w = p->sim->world;
    place best = {0, 0, 0};
    double best_score = -1;
    for (int i = 0; i < WAYPOINT_TRIES; i++) {
        place at = node_place(p->layer, nodes[random_below(&w->random, count)]);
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

static name add_patrol(const populator *p, flood *spread, cell from) {
    world *w = p->sim->world;
    route path = {.loop = true, .generated = true};
    for (int number = w->entities.routes.count + 1;
         !path.name || entities_route(&w->entities, path.name); number++) {
        char text[32];
        snprintf(text, sizeof text, "patrol#%d", number);
        path.name = world_name(w, text);
    }
    flood_run(spread, p->layer, from, p->settings.reach);
    int count;
    const cell *nodes = flood_nodes(spread, &count);
    for (int i = 0; i < p->settings.waypoints; i++) {
        waypoint next = {pick_waypoint(p, &path, nodes, count), p->settings.wait, NAN};
        array_push(w->memory, &path.waypoints, next);
    }
    entities_add_route(&w->entities, w->memory, path);
    return path.name;
}

/* Finds the places, and changes nothing. False if there are fewer than `count`. */
static bool prepare(populator *p, int count, problem *out) {
    world *w = p->sim->world;
    p->start = p->player != NOBODY ? world_body(w, p->player)->position : GROUND_FLOOR;
    p->layer = world_layer_at(w, p->start, p->archetype->body.radius);
    cell region;
    int64_t work = 0;
    if (p->player != NOBODY ? node_near(p->layer, p->start, NULL, &region, &work)
                            : nav_largest_region(p->layer, &region))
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
        cell spot = take_place(p);
        spawn from = {p->archetype->name, .at = node_place(p->layer, spot), .facing = NAN};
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
        spawn player = {general.player, .at = node_place(cast.layer, take_place(&cast))};
        cast.player = sim_spawn(s, &player, out);
    }
    place_agents(&cast, count, out);
    return true;
}
