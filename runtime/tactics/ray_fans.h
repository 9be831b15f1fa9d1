/* Places to stand near somebody, found by casting rays out from that one. */
#ifndef SKULK_TACTICS_RAY_FANS_H
#define SKULK_TACTICS_RAY_FANS_H

#include "tactics/cover.h"

typedef struct fan {
    place hub;
    double facing; /* of whoever is at the hub */
    double inner, radius;
    double arc; /* degrees across it, centred straight behind */
    int count;
} fan;

/* Adds `count` places, spread over the fan between its two radii and facing the way it does. Some
 * may be in or behind walls: a selector's criteria cast those rays, and so can say why. */
void fan_follow_points(memory *owner, const fan *shape, post_list *found);

/* Casts `count` rays at the height of a crouching chest, and adds a place to crouch wherever one
 * meets something that stops shots. Returns the work, as in grid/path.h. */
int64_t fan_cover(const world *w, const body_def *def, const fan *shape, post_list *found);

#endif
