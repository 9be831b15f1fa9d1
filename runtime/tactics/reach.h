/* "Can I walk there, and how far is it?" One flood round the agent answers for every place near. */
#ifndef SKULK_TACTICS_REACH_H
#define SKULK_TACTICS_REACH_H

#include "grid/flood.h"
#include "world/world.h"

typedef struct reach {
    world *world;
    flood *flood;
    ways over; /* what the flood holds; no network for nothing */
    foothold origin;
    double range;
    itinerary path;
} reach;

/* It forgets its flood before each tick's thinking, so that what a question costs never depends on
 * an earlier tick. */
extern const system_type REACH_SYSTEM;

reach *reach_create(world *w);

/* The ways that an agent can take, and the node where it is. False if it is on none. */
bool reach_footing(const world *w, agent_id id, ways *over, foothold *node);

/* Whether there is any path at all. Takes constant time. */
bool reach_connects(const world *w, agent_id id, place to);

/* The length of the path on the grid, or INFINITY if it is longer than `range`. */
double reach_distance(reach *r, agent_id id, place to, double range);

/* A smoothed way to a place within `range`, from where the agent stands; NULL if there is none. It
 * lasts until the next is asked for. */
const itinerary *reach_path(reach *r, agent_id id, place to, double range);

#endif
