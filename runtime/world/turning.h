/* Which way an agent wants its body and its head to point. */
#ifndef SKULK_WORLD_TURNING_H
#define SKULK_WORLD_TURNING_H

#include "world/traveller.h"

/* Brings a walker's heading round to the direction it walks in, and returns the share of its speed
 * at which it should go meanwhile. `freedom` is the share that those around it allow. */
double turning_walk(traveller *t, const body *b, vec2 direction, double freedom);

/* Sets the wanted facing and gaze, from the heading and the orders to face and to look. */
void turning_aim(traveller *t, const body *b, bool moving, intent *wanted);

#endif
