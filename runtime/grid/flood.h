/* Walking distances from one node to everywhere near it: one flood answers many questions. A link
 * counts as the metres that it costs. */
#ifndef SKULK_GRID_FLOOD_H
#define SKULK_GRID_FLOOD_H

#include "grid/itinerary.h"

/* Storage for one flood at a time. It grows with the distance reached, and is reused. */
typedef struct flood flood;

flood *flood_create(memory *owner);

/* Spreads up to `range` metres (INFINITY for no limit). Returns the work, as in grid/path.h.
 * An origin that is not open reaches nothing. */
int64_t flood_run(flood *spread, ways over, foothold origin, double range);

/* In metres, to one part in 100,000; INFINITY for a node that was not reached. */
double flood_distance(const flood *spread, foothold at);

/* Replaces `way` with every node of the way from the origin to one that was reached. */
void flood_way(const flood *spread, foothold to, itinerary *way);

/* The nodes reached, nearest first to within one cell. */
int flood_count(const flood *spread);
foothold flood_node(const flood *spread, int index);

#endif
