/* What bodies do to each other when they touch. */
#ifndef SKULK_MOVEMENT_CONTACT_H
#define SKULK_MOVEMENT_CONTACT_H

#include "movement/traveller.h"

/* How far a mobile body is pushed in this tick by those that it overlaps. It reads only where
 * they all are, so the order in which bodies are asked about does not matter. */
vec2 contact_push(steering *s, int slot);

/* A driven body's velocity, less whatever would carry it into another in this tick. */
vec2 contact_block(steering *s, int slot, vec2 velocity);

#endif
