/* Fields of view: all that can be seen from one cell, found at once.
 *
 * A cell is in view when its centre is within the radius and the ray from the origin's centre to
 * it touches no cell that blocks sight fully. That is exactly the test of grid/ray.h, so the view
 * is symmetric. Such a cell is itself never in view, and sees nothing. */
#ifndef SKULK_GRID_FOV_H
#define SKULK_GRID_FOV_H

#include "grid/bit_window.h"

/* Storage for one view at a time. It grows with the radius, and is reused. */
typedef struct fov fov;

fov *fov_create(memory *owner);

/* `radius` is in metres. The result lasts until the next cast. */
const bit_window *fov_cast(fov *view, const grid *map, cell origin, double radius);

/* The same for an eye and a body at these heights, so that low cells hide what they would hide
 * from a ray of sight between the two centres. */
const bit_window *fov_cast_low(fov *view, const grid *map, cell origin, double radius,
                               double eye_height, double body_height);

/* The work of the latest cast, as in grid/path.h. */
int64_t fov_work(const fov *view);

#endif
