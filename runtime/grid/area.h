/* Rectangles of cells. */
#ifndef SKULK_GRID_AREA_H
#define SKULK_GRID_AREA_H

#include "grid/grid.h"

/* Both corners are inside it. */
typedef struct area {
    cell min, max;
} area;

/* Holds no cell, and adds none to another area. */
#define NO_AREA ((area){{2 * GRID_LARGEST_SIDE, 2 * GRID_LARGEST_SIDE}, {-2, -2}})

static inline bool area_is_empty(area a) {
    return a.max.x < a.min.x;
}

static inline int area_width(area a) {
    return a.max.x + 1 - a.min.x;
}

static inline int area_height(area a) {
    return a.max.y + 1 - a.min.y;
}

/* The smallest that holds both. */
static inline area area_join(area a, area b) {
    return (area){{min_int(a.min.x, b.min.x), min_int(a.min.y, b.min.y)},
                  {max_int(a.max.x, b.max.x), max_int(a.max.y, b.max.y)}};
}

static inline area area_with(area a, cell at) {
    return area_join(a, (area){at, at});
}

/* With `margin` more cells all round, as far as the map goes. */
static inline area area_around(const grid *map, area a, int margin) {
    return (area){
        {max_int(a.min.x - margin, 0), max_int(a.min.y - margin, 0)},
        {min_int(a.max.x + margin, map->width - 1), min_int(a.max.y + margin, map->height - 1)}};
}

/* One test of sign in place of four branches that are hard to predict. */
static inline bool areas_meet(area a, area b) {
    return ((b.max.x - a.min.x) | (a.max.x - b.min.x) | (b.max.y - a.min.y) |
            (a.max.y - b.min.y)) >= 0;
}

static inline bool area_holds(area a, cell at) {
    return areas_meet(a, (area){at, at});
}

#endif
