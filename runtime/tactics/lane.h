/* A strip of ground that somebody needs clear, and the ways out of it and round it. */
#ifndef SKULK_TACTICS_LANE_H
#define SKULK_TACTICS_LANE_H

#include "world/space.h"

/* For the centre of one body: `width` allows for its radius. */
typedef struct lane {
    place from; /* where its owner stands */
    vec2 ahead; /* a unit direction */
    double length;
    double width, flare; /* metres to either side, and more for each metre ahead */
} lane;

/* A body that has to keep out of it. */
typedef struct bystander {
    const world *world;
    place at;
    bulk size;
} bystander;

/* Whether a place is in the lane, widened by `more` on either side. */
bool lane_holds(const lane *strip, place at, double more);

/* Whether a straight walk passes from one side of the lane to the other, in front of its owner. */
bool lane_parts(const lane *strip, place from, place to);

/* A velocity without the part of it that leads toward the middle of the lane. */
vec2 lane_skirt(const lane *strip, place at, vec2 velocity);

/* The next place to make for on the shortest way out, to `more` beyond the edge. That goes up to
 * `ahead` metres along the lane, or `back` toward its owner, before it turns aside. With no such
 * way, it is behind the owner. */
place lane_way_out(const lane *strip, const bystander *who, double more, double ahead, double back);

/* The next place to make for on the way to the other side, behind the owner. False if a wall is in
 * the way. */
bool lane_way_round(const lane *strip, const bystander *who, double more, place *next);

#endif
