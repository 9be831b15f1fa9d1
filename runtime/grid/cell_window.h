/* A number for each cell within some reach of a centre, row by row, so that a neighbor's is a fixed
 * distance away. It suits a query that fills most of that square; a cell_table suits the rest. */
#ifndef SKULK_GRID_CELL_WINDOW_H
#define SKULK_GRID_CELL_WINDOW_H

#include "grid/area.h"

#define CELL_WINDOW_UNSET UINT32_MAX

/* Set `memory`, then reset it. */
typedef struct cell_window {
    memory *memory;
    const grid *map;
    cell centre;
    int reach;
    area bounds; /* the part of the square that is on the map */
    int stride;
    ARRAY(uint32_t) values;
} cell_window;

/* Leaves just the centre, unset. That must be on the map. */
void cell_window_reset(cell_window *window, const grid *map, cell centre);

/* Keeps the numbers that it has. The added cells are unset. */
void cell_window_widen(cell_window *window, int reach);

/* Where the number for a cell within the bounds is kept, until the window widens. */
static inline uint32_t *cell_window_slot(const cell_window *window, cell at) {
    cell first = window->bounds.min;
    return &window->values.items[(at.y - first.y) * window->stride + at.x - first.x];
}

#endif
