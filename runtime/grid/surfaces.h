/* What the ground does to a walker, and what that adds to the cost of a path. */
#ifndef SKULK_GRID_SURFACES_H
#define SKULK_GRID_SURFACES_H

#include "grid/grid.h"

#define LOUDEST_SURFACE 10.0
#define SLOWEST_SURFACE 0.1

/* How one walker weighs the ground. Each cost is for a metre, on top of the 1 that it always is. */
typedef struct tread {
    double radius;
    double crawl_cost;
    double noise_cost; /* for each 1 by which a surface's noise is over the usual */
} tread;

/* Takes any point at all. */
static inline surface surface_at(const grid *map, vec2 xy) {
    cell at = grid_cell_at(map, xy);
    return map->has_surfaces && grid_contains(map, at) ? terrain_surface(grid_terrain(map, at))
                                                       : PLAIN_SURFACE;
}

/* Whether any part of a round body is in a crawlspace. */
bool surface_is_low(const grid *map, vec2 centre, double radius);

/* The extra cost of a metre at a node of a search. A step between two nodes may cut a corner, so
 * those that are just beside dear ground pay a little too. */
double surface_node_toll(const grid *map, vec2 xy, tread walker);

/* The extra cost of a whole line. Adds to `*work`, as in grid/path.h. */
double surface_line_toll(const grid *map, vec2 from, vec2 to, const tread *walker, int64_t *work);

#endif
