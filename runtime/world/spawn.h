/* A request for an agent, as a level, a script or the host writes it. */
#ifndef SKULK_WORLD_SPAWN_H
#define SKULK_WORLD_SPAWN_H

#include "world/system.h"

struct spawn {
    name archetype;
    name name, faction, squad, path, bot; /* each may be NULL */
    int waypoint; /* of its path, to make for first, counting from 1; 0 for the nearest */
    place at;
    double facing;       /* NaN: along its path, if it has one */
    bool dormant;        /* waits for the level's script to wake it */
    const value *weapon; /* a name, or false; NULL for its archetype's */
    const value *inventory, *params, *memory;
    const value *source; /* where it was written, for messages */
};

extern const field SPAWN_FIELDS[];

bool spawn_read(const reader *in, const value *table, spawn *out);

/* The best place for a message about one of a spawn's keys. */
const value *spawn_place(const spawn *from, const char *key);

#endif
