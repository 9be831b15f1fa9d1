/* How a glance follows a ray, with a lane of a vector for each column.
 *
 * The ray is turned so that it runs to the right, no more steeply than a diagonal. It then touches
 * the cells at its ends, the two cells beside each place where it crosses from one column to the
 * next, and no others. A leg is 16 such crossings, and its cells are in adjacent words of a band.
 *
 * The row of a crossing comes from rounded sums, so it is looked up twice: a little above and a
 * little below. The ray surely meets what both find, and may meet what either does. */
#ifndef SKULK_GRID_RAY_LEG_H
#define SKULK_GRID_RAY_LEG_H

#include "base/lanes.h"
#include "grid/ray_glance.h"

enum { LEG = BAND_STEP };

/* More lattice points than a crossing can be out by. The first is out by up to 5, snapping the ends
 * adds 2, and the slope adds just over 1 a column. */
#define SLACK_FOR(crossings) (2 * (crossings) + 8)

/* A third of all rays between the centres of cells go through corners, which is too many to leave
 * in doubt. They cross at multiples of 1 / (2 * crossings) of a cell, and up to this length that is
 * more than twice the slack: so such a ray does meet whatever it may meet. */
enum { LONGEST_EXACT = 80 };

/* Negative where there is a cell at that height on either side of a crossing. */
VECTOR_INLINE ints cells_beside(const uint32_t *columns, ints y) {
    return lanes_shift_left(lanes_load(columns) | lanes_load(columns + 1), y >> LATTICE_BITS);
}

/* Returns a bit for each crossing with a cell just above it, and then the same for just below.
 * `columns` starts before the first crossing, and `y` is above that by the slack, in points from
 * the top of the band. */
VECTOR_INLINE int look_along_leg(const uint32_t *columns, int y, int slope, int slack) {
    ints near = y + slope * (ints){0, 1, 2, 3, 4, 5, 6, 7}, far = near + lanes_of(slope) * LANES;
    ints drop = 2 * lanes_of(slack);
    return lanes_signs_of_four(cells_beside(columns, near), cells_beside(columns + LANES, far),
                               cells_beside(columns, near + drop),
                               cells_beside(columns + LANES, far + drop));
}

#endif
