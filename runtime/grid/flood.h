/* Walking distances from one node to everywhere near it: one flood answers many questions. */
#ifndef SKULK_GRID_FLOOD_H
#define SKULK_GRID_FLOOD_H

#include "grid/nav.h"

/* Storage for one flood at a time. It grows with the distance reached, and is reused. */
typedef struct flood flood;

flood *flood_create(memory *owner);

/* Spreads up to `range` metres (INFINITY for no limit). Returns the work, as in grid/path.h.
 * An origin that is not open reaches nothing. */
int64_t flood_run(flood *spread, const nav *layer, cell origin, double range);

/* In metres, to one part in 100,000; INFINITY for a node that was not reached. */
double flood_distance(const flood *spread, cell node);

/* The neighbour through which it reached a node. */
cell flood_step_back(const flood *spread, const nav *layer, cell node);

/* The nodes reached, nearest first to within one cell. */
const cell *flood_nodes(const flood *spread, int *count);

#endif
