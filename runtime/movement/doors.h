/* Doors. A shut one blocks sight, shots and sound as a wall does, but paths lead through it: a body
 * that walks up to it stops and opens it, and one that cannot stop bursts it open. Cells of one
 * character that touch are one door. To one who may not open it (see movement/access.h), it is a
 * wall. */
#ifndef SKULK_MOVEMENT_DOORS_H
#define SKULK_MOVEMENT_DOORS_H

#include "grid/flood.h"
#include "movement/steering.h"

typedef struct doors doors;

extern const system_type DOORS_SYSTEM;

/* `systems` are told when a door turns that is a wall to somebody. */
doors *doors_create(world *w, steering *s, const system_list *systems);

typedef enum door_use { DOOR_UNTOUCHED, DOOR_OPENED, DOOR_SHUT, DOOR_BARRED } door_use;

/* Opens or shuts the nearest door within `arm` metres. It does not shut on a body. */
door_use doors_use(doors *all, agent_id id, double arm);

typedef struct door_view {
    place at;               /* its middle */
    place face;             /* just in front of that, on the agent's side */
    int symbol;             /* its character when it is shut */
    bool open, starts_open; /* now, and as the level has it */
    agent_id by;            /* who last moved it; may be nobody, or gone */
} door_view;

typedef ARRAY(door_view) door_list;

/* Those whose middles are within `range` of an agent. The list lasts until the next call. Adds to
 * `*cells` how many were looked at. */
const door_list *doors_near(doors *all, agent_id id, double range, int64_t *cells);

#endif
