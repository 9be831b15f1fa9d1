/* What the level's script has to say about the run: its aim and its outcome. */
#ifndef SKULK_SIM_MISSION_H
#define SKULK_SIM_MISSION_H

#include "world/world.h"

extern const system_type MISSION_SYSTEM;

typedef struct mission {
    world *world;
    name outcome, objective;
    name goal; /* a group to show to the player */
} mission;

mission *mission_create(world *w);

/* The first outcome stands. The world goes on. */
void mission_finish(mission *m, name outcome);

#endif
