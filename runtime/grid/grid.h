/* The map: a rectangle of cells, with a bit plane for each question that rays and paths ask.
 * Points are in metres; cell (0, 0) spans from the origin to (cell_size, cell_size). */
#ifndef SKULK_GRID_GRID_H
#define SKULK_GRID_GRID_H

#include "base/array.h"
#include "base/maths.h"

enum { GRID_LARGEST_SIDE = 4096 };

/* A height that no eye or shot gets over. */
#define FULL_HEIGHT 1000.0

typedef struct cell {
    int x, y;
} cell;

/* What a map character stands for. Movement and sight are independent facts. */
typedef struct terrain {
    bool known; /* whether the level's legend has this character */
    bool blocks_movement;
    bool stops_shots; /* up to `height`; grass does not */
    double height;    /* to which it blocks sight, from 0 to FULL_HEIGHT */
} terrain;

typedef struct grid_def {
    int width, height;
    double cell_size;
    const uint8_t *symbols; /* a map character for each cell, row by row */
    const terrain *legend;  /* 256 entries */
} grid_def;

/* Read these fields freely; change them only through grid_set(). Outside the map is wall. */
typedef struct grid {
    memory *memory;
    int width, height;
    double cell_size;
    uint8_t *symbols;
    terrain legend[256];
} grid;

typedef ARRAY(vec2) polyline;

grid *grid_create(memory *owner, const grid_def *def);

/* Changes a cell on the map, and repairs the navigation layers around it. */
void grid_set(grid *map, cell at, uint8_t symbol);

bool grid_contains(const grid *map, cell at);
bool grid_contains_point(const grid *map, vec2 point); /* false for NaN */
cell grid_cell_at(const grid *map, vec2 point);        /* any point at all; may be off the map */
vec2 grid_centre(const grid *map, cell at);

bool grid_solid(const grid *map, cell at);  /* blocks movement */
bool grid_opaque(const grid *map, cell at); /* blocks sight fully */

#endif
