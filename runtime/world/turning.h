/* Which way an agent wants its body and its head to point. */
#ifndef SKULK_WORLD_TURNING_H
#define SKULK_WORLD_TURNING_H

#include "world/traveller.h"

/* Sets the facing and the gaze that are wanted by one who moves along `direction`, or who stands
 * if that is zero. */
void turning_aim(traveller *t, const body *b, vec2 direction, intent *wanted);

/* The share of its speed at which a walker goes while it comes round to its heading. */
double turning_pace(const traveller *t, const body *b);

#endif
