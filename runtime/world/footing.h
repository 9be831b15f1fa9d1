/* Where a body can stand, and which node of its navigation layer it then counts as being on. */
#ifndef SKULK_WORLD_FOOTING_H
#define SKULK_WORLD_FOOTING_H

#include "grid/nav.h"

/* The node under a point, or else the nearest open one. False if the layer has none. Adds to
 * `*work`. */
bool footing_node(const nav *layer, vec2 point, cell *node, int64_t *work);

/* The point itself if a body fits there, or else the nearest place where one does. False if there
 * is none. Adds to `*work`. */
bool footing_nearest(grid *map, vec2 point, double radius, vec2 *place, int64_t *work);

#endif
