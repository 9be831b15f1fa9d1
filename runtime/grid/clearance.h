/* Round bodies against the cells that block movement. Touching is not overlapping, and nor is
 * sinking in by a millionth of a cell. A radius of 0 counts as a speck, which cannot slip between
 * two cells that touch. */
#ifndef SKULK_GRID_CLEARANCE_H
#define SKULK_GRID_CLEARANCE_H

#include "grid/grid.h"

bool circle_fits(const grid *map, vec2 centre, double radius);

/* Whether the circle can slide along the whole line. */
bool circle_can_slide(const grid *map, vec2 from, vec2 to, double radius);

/* Where a circle that fits at `from` ends up when it tries to go to `to`, sliding along any walls
 * that it meets. It fits there too, and never tunnels, however long the step. One that
 * starts out overlapping a cell can move any way but deeper in. */
vec2 circle_move(const grid *map, vec2 from, vec2 to, double radius);

#endif
