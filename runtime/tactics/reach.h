/* "Can I walk there, and how far is it?" One flood round the agent answers for every place near. */
#ifndef SKULK_TACTICS_REACH_H
#define SKULK_TACTICS_REACH_H

#include "grid/flood.h"
#include "world/world.h"

typedef struct reach {
    world *world;
    flood *flood;
    const nav *layer; /* what the flood holds; NULL for nothing */
    cell origin;
    double range;
    polyline turns;
    place_list path;
} reach;

/* It forgets its flood before each tick's thinking, so that what a question costs never depends on
 * an earlier tick. */
extern const system_type REACH_SYSTEM;

reach *reach_create(world *w);

/* The layer that an agent walks on, and the node where it is. False if it is on none. */
bool reach_footing(const world *w, agent_id id, const nav **layer, cell *node);

/* Whether there is any path at all. Takes constant time. */
bool reach_connects(const world *w, agent_id id, place to);

/* The length of the path on the grid, or INFINITY if it is longer than `range`. */
double reach_distance(reach *r, agent_id id, place to, double range);

/* A smoothed way to a place within `range`, from where the agent stands; NULL if there is none. It
 * lasts until the next is asked for. */
const place_list *reach_path(reach *r, agent_id id, place to, double range);

#endif
