/* The way from a place to the cells under it, and back. It is for code that is by nature a map of
 * cells, such as a flood or a search map. Everything else asks world/space.h. */
#ifndef SKULK_WORLD_FOOTING_H
#define SKULK_WORLD_FOOTING_H

#include "grid/nav.h"
#include "world/world.h"

/* Stands in where a question names no place, as one about the whole map does. */
#define GROUND_FLOOR ((place){0, 0, 0})

/* The grid that a place is on. Outside this folder, there is no other way to one. */
static inline grid *world_grid_at(const world *w, place at) {
    (void)at;
    return w->grid;
}

/* The same, as it is to those who may not open some doors: see grid_barring(). Ask again in each
 * tick. */
static inline grid *world_grid_barring(const world *w, place at, name barred) {
    grid *map = world_grid_at(w, at);
    return barred ? grid_barring(map, barred) : map;
}

/* The grid that an agent walks on. */
static inline grid *world_ground(const world *w, agent_id id) {
    return world_grid_barring(w, world_body(w, id)->position, world_agent(w, id)->barred);
}

/* The layer that a place is on, for bodies of a radius who may open every door. */
static inline nav *world_layer_at(const world *w, place at, double radius) {
    return nav_for(world_grid_at(w, at), radius);
}

static inline cell cell_under(const grid *map, place at) {
    return grid_cell_at(map, place_xy(at));
}

/* See nav_node_at(). */
static inline bool node_under(const nav *layer, place at, cell *spot) {
    return nav_node_at(layer, place_xy(at), spot);
}

/* See nav_nearest(). */
static inline bool node_near(const nav *layer, place at, const cell *from, cell *spot,
                             int64_t *work) {
    return nav_nearest(layer, place_xy(at), from, spot, work);
}

/* The node under a place, or else the nearest open one. False if the layer has none. Adds to
 * `*work`. */
static inline bool footing_node(const nav *layer, place at, cell *spot, int64_t *work) {
    return node_under(layer, at, spot) || node_near(layer, at, NULL, spot, work);
}

/* The place on a grid's floor at a point, at the centre of a cell, and at a node. */
static inline place point_place(const grid *map, vec2 xy) {
    (void)map;
    return place_at(xy, 0);
}

static inline place cell_place(const grid *map, cell at) {
    return point_place(map, grid_centre(map, at));
}

static inline place node_place(const nav *layer, cell spot) {
    return place_at(nav_position(layer, spot), 0);
}

#endif
