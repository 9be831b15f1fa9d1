/* What the level's script has to say about the run: its aim, its outcome, and who is yet to come.
 */
#ifndef SKULK_SIM_MISSION_H
#define SKULK_SIM_MISSION_H

#include "world/spawn.h"
#include "world/world.h"

extern const system_type MISSION_SYSTEM;

typedef struct dormant {
    name name;
    const value *spawn;
} dormant;

typedef struct mission {
    world *world;
    name outcome, objective;
    name goal; /* a group to show to the player */
    int listed_spawns;
    ARRAY(dormant) dormant;
} mission;

mission *mission_create(world *w);

/* The first outcome stands. The world goes on. */
void mission_finish(mission *m, name outcome);

void mission_add_dormant(mission *m, const spawn *from);

/* The place in `dormant` of the first whose name or squad is `called`, or -1. */
int mission_find_dormant(const mission *m, name called);

#endif
