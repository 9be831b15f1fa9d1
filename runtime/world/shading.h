/* Draws maps cell by cell, as few boxes. */
#ifndef SKULK_WORLD_SHADING_H
#define SKULK_WORLD_SHADING_H

#include "grid/grid.h"
#include "world/canvas.h"

/* Adds a box over a cell, if that is in view. If the latest shape is a like box over the cell to
 * its left, stretches that instead. */
void shade_cell(canvas *out, const grid *map, cell at, skulk_style style, double amount);

/* The same for any box, at a height. */
void shade_box(canvas *out, box area, double z, skulk_style style, double amount);

#endif
