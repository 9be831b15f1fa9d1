/* Doors. A shut one blocks sight, shots and sound as a wall does, but paths lead through it: a body
 * that walks up to it stops and opens it, and one that cannot stop bursts it open. Cells of one
 * character that touch are one door. */
#ifndef SKULK_MOVEMENT_DOORS_H
#define SKULK_MOVEMENT_DOORS_H

#include "grid/flood.h"
#include "world/world.h"

typedef struct doors doors;

extern const system_type DOORS_SYSTEM;

doors *doors_create(world *w);

typedef enum door_use { DOOR_UNTOUCHED, DOOR_OPENED, DOOR_SHUT } door_use;

/* Opens or shuts the nearest door within `arm` metres. It does not shut on a body. */
door_use doors_use(doors *all, agent_id id, double arm);

/* The cells of shut door on the shortest walk from a node to the origin of a flood. */
int doors_on_way(const grid *map, const nav *layer, const flood *spread, cell from);

#endif
