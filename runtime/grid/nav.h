/* Where bodies of one size can walk, and which of those places connect.
 *
 * A body that needs a gap of n cells walks on a layer whose node (x, y) is open when a circle
 * that fills the n by n block of cells starting there is clear of all that is solid. Up to 6 cells
 * across, that takes the whole block. Steps are 8-way and never cut a corner. */
#ifndef SKULK_GRID_NAV_H
#define SKULK_GRID_NAV_H

#include "grid/grid.h"

typedef struct nav nav;

/* The layer for bodies of this radius, made on first use. */
nav *nav_for(grid *map, double radius);

bool nav_open(const nav *layer, cell node);
vec2 nav_position(const nav *layer, cell node);

/* The cell in the middle of a node's block; and the other way round. */
cell nav_middle(const nav *layer, cell node);
cell nav_node_around(const nav *layer, cell middle);

/* The open node that a body standing at `point` is on: the nearest one whose block holds the
 * point, with no wall between them. False if there is none. */
bool nav_node_at(const nav *layer, vec2 point, cell *node);

/* Whether both nodes are open and a path joins them. Takes constant time. */
bool nav_connected(const nav *layer, cell a, cell b);

/* The open node nearest to `point`; with `from`, the nearest that connects to it. False if there
 * is none. Adds the work done to `*work`. */
bool nav_nearest(const nav *layer, vec2 point, const cell *from, cell *node, int64_t *work);

/* The first node, in reading order, of the largest connected region. False if none is open. */
bool nav_largest_region(const nav *layer, cell *node);

#endif
