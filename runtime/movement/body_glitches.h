/* Watches for the glitches of movement: stuck, in_wall and overlap. It only reports. */
#ifndef SKULK_MOVEMENT_BODY_GLITCHES_H
#define SKULK_MOVEMENT_BODY_GLITCHES_H

#include "movement/steering.h"

typedef struct body_glitches body_glitches;

extern const system_type BODY_GLITCHES_SYSTEM;

body_glitches *body_glitches_create(world *w, steering *s);

#endif
