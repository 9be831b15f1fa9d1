/* Shapes that scripts draw for debugging. They are no part of the state. */
#ifndef SKULK_WORLD_SKETCHES_H
#define SKULK_WORLD_SKETCHES_H

#include "world/world.h"

typedef struct sketches sketches;

extern const system_type SKETCHES_SYSTEM;

/* A line if it has two ends; or else a ring if it has a radius; or else a dot. */
typedef struct sketch {
    int until, color;
    place at, to;
    double radius;
    agent_id owner;
    char label[64];
} sketch;

sketches *sketches_create(world *w);

/* Past 65,536 at once the oldest may go, and a sketch then says so. */
void sketches_add(sketches *all, const sketch *added);

#endif
