/* What the level's script has to say about the run: its aim and its outcome. */
#ifndef SKULK_SIM_MISSION_H
#define SKULK_SIM_MISSION_H

#include "combat/items.h"

extern const system_type MISSION_SYSTEM;

/* What the player is to do. Any part may be NULL. */
typedef struct objective {
    name text;
    name reach, use, take; /* a group, a point and a kind of item, which are pointed out */
} objective;

typedef struct mission {
    world *world;
    const items *items;
    name outcome;
    objective objective;
} mission;

mission *mission_create(world *w, const items *things);

/* The first outcome stands. The world goes on. */
void mission_finish(mission *m, name outcome);

#endif
