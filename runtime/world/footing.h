/* The way from a place to the cells under it, and back. It is for code that is by nature a map of
 * cells, such as a flood or a search map. Everything else asks world/space.h. */
#ifndef SKULK_WORLD_FOOTING_H
#define SKULK_WORLD_FOOTING_H

#include "grid/network.h"
#include "world/links.h"
#include "world/rules.h"

static inline int world_storey_count(const world *w) {
    return w->storeys ? w->storeys->count : 1;
}

/* The grid of a storey, counting from the lowest. All have one size and one legend. Outside this
 * folder, the only other way to a grid is the next. */
static inline grid *world_storey(const world *w, int storey) {
    return w->storeys ? w->storeys->grids[storey] : w->grid;
}

/* The grid that a place is on. */
static inline grid *world_grid_at(const world *w, place at) {
    return w->storeys ? storeys_at(w->storeys, at) : w->grid;
}

/* How many cells make about a metre, or one if they are larger. */
static inline int world_cells_a_metre(const world *w) {
    return max_int((int)(w->grid->cells_per_metre + 0.5), 1);
}

/* A grid as it is to those who may not open some doors: see grid_barring(). Ask again in each
 * tick. */
static inline grid *grid_for(grid *map, name barred) {
    return barred ? grid_barring(map, barred) : map;
}

/* What decides where a body can go. */
typedef struct bulk {
    double radius;
    name barred; /* the doors that are walls to it; or NULL */
    link_set links;
} bulk;

static inline bulk bulk_round(double radius) {
    return (bulk){radius, NULL, ALL_LINKS};
}

static inline link_set world_links_of(const world *w, agent_id id) {
    return w->storeys ? world_archetype(w, id)->links | locks_passed(&w->locks, slot_of(id)) : 0;
}

/* An archetype's, as it would be with every lock open. */
static inline bulk bulk_unbarred(const archetype_rules *archetype) {
    return (bulk){archetype->body.radius, NULL, archetype->links | LOCKED_LINKS};
}

static inline bulk bulk_of(const world *w, agent_id id) {
    return (bulk){world_body(w, id)->def->radius, world_agent(w, id)->barred,
                  world_links_of(w, id)};
}

/* Where such a body can get to. Ask again after anything may have changed. */
static inline ways world_ways(const world *w, bulk size) {
    return (ways){network_for(grid_for(w->grid, size.barred), links_refresh(w), size.radius),
                  size.links};
}

static inline cell cell_under(const grid *map, place at) {
    return grid_cell_at(map, place_xy(at));
}

/* The place on a grid's floor at a point, and at the centre of a cell. */
static inline place point_place(const grid *map, vec2 xy) {
    return place_at(xy, grid_floor_near(map, xy));
}

static inline place cell_place(const grid *map, cell at) {
    return point_place(map, grid_centre(map, at));
}

#endif
