/* Who is near a point. Built afresh in time proportional to the bodies, whatever the map's size. */
#ifndef SKULK_WORLD_SPATIAL_H
#define SKULK_WORLD_SPATIAL_H

#include "world/rules.h"

typedef struct neighbour {
    vec2 position; /* as seen from above, when the index was built */
    int slot;
    int tile; /* which square of the index it lies in */
} neighbour;

typedef ARRAY(neighbour) neighbour_list;

/* Ready to use once the first two are set. */
typedef struct spatial_index {
    double tile_size;   /* best at about the radius of a typical query */
    bool by_faction;    /* keeps each on a layer of its own, so that a query can leave some out */
    faction_set layers; /* those with anybody on them... */
    box bounds[MOST_FACTIONS]; /* ...and where */
    double lowest, highest;    /* of their feet */
    ARRAY(int) tiles;          /* by slot */
    double tiles_per_metre;
    int columns, rows, bucket_mask;
    neighbour_list bodies; /* in order of bucket, then of slot */
    ARRAY(int) starts;     /* where each bucket begins in `bodies` */
} spatial_index;

/* Indexes every agent, living or dead, with or without a body. */
void spatial_build(spatial_index *index, const world *w);

/* Replaces `found` with those within `radius` as seen from above, in an order that depends only on
 * the state. */
void spatial_query(const spatial_index *index, memory *owner, place centre, double radius,
                   neighbour_list *found);

/* Those within a sphere, from the world's own index, which is built when first asked for after a
 * change. */
void world_near(world *w, place centre, double radius, neighbour_list *found);

/* Those of other factions cost nothing, so looking for an enemy is cheap in a crowd of friends. */
void world_near_of(world *w, faction_set factions, place centre, double radius,
                   neighbour_list *found);

#endif
