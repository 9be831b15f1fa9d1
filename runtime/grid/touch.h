/* What a hand can get to. Walls, shut doors and windows stop it, and whatever else stands in a
 * body's way and is taller than it is held. */
#ifndef SKULK_GRID_TOUCH_H
#define SKULK_GRID_TOUCH_H

#include "grid/grid.h"

/* Whether nothing stops a hand, held at `height`, between two points. Either may be set in a
 * barrier, as a switch is in a wall: it is then touched at the face of its cell. */
bool touch_reaches(const grid *map, vec2 from, vec2 to, double height);

/* The same for the part of a cell that is nearest, whatever the cell holds. */
bool touch_reaches_cell(const grid *map, vec2 from, cell to, double height);

#endif
