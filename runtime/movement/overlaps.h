/* Which bodies are deep in each other, and for how long they have been. Deep is by more than half
 * of the smaller one's radius. */
#ifndef SKULK_MOVEMENT_OVERLAPS_H
#define SKULK_MOVEMENT_OVERLAPS_H

#include "movement/proximity.h"

typedef struct overlap {
    agent_id first, second; /* in order of slot */
    int ticks;
} overlap;

typedef ARRAY(overlap) overlap_list;

/* All zero is ready to use. */
typedef struct overlaps {
    overlap_list pairs; /* in order of the first slot */
    overlap_list spare;
} overlaps;

extern const field OVERLAPS_FIELDS[];

/* Counts one tick, with the bodies where they are now. */
void overlaps_update(overlaps *deep, const world *w, proximity *near);

/* 0 if the two were not deep in each other at the last update. */
int overlaps_ticks(const overlaps *deep, agent_id a, agent_id b);

#endif
