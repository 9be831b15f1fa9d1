/* The built-in consumer of intent: accelerates and turns bodies at finite rates, and keeps them
 * out of walls and out of each other. */
#ifndef SKULK_MOVEMENT_MOTION_H
#define SKULK_MOVEMENT_MOTION_H

#include "movement/steering.h"

typedef struct motion motion;

extern const system_type MOTION_SYSTEM;

motion *motion_create(world *w, steering *s);

#endif
