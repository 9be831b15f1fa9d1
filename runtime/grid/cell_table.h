/* A number for each cell that one query touches. Storage comes a square page at a time, so its
 * size, and the cost of starting afresh, follow the area touched. */
#ifndef SKULK_GRID_CELL_TABLE_H
#define SKULK_GRID_CELL_TABLE_H

#include "grid/grid.h"

#define CELL_TABLE_UNSET UINT32_MAX

enum { PAGE_SIDE = 16, PAGE_CELLS = PAGE_SIDE * PAGE_SIDE };

/* Set `memory`, then reset it. */
typedef struct cell_table {
    memory *memory;
    unsigned pages_across;
    ARRAY(int) directory; /* for each square of the map, its page's number from 1, or 0 */
    ARRAY(int) squares;   /* for each page, its place in the directory */
    ARRAY(uint32_t) values;
} cell_table;

/* Unsets every cell, and makes the table fit this map. */
void cell_table_reset(cell_table *table, const grid *map);

/* The slow half of cell_table_slot(). Returns the page's number. */
int cell_table_add_page(cell_table *table, unsigned square);

static inline unsigned cell_table_square(const cell_table *table, cell at) {
    return (unsigned)at.y / PAGE_SIDE * table->pages_across + (unsigned)at.x / PAGE_SIDE;
}

static inline size_t cell_table_index(int page, cell at) {
    unsigned within = (unsigned)at.y % PAGE_SIDE * PAGE_SIDE + (unsigned)at.x % PAGE_SIDE;
    return (size_t)(page - 1) * PAGE_CELLS + within;
}

/* Where the number for a cell on the map is kept, until the next call. */
static inline uint32_t *cell_table_slot(cell_table *table, cell at) {
    unsigned square = cell_table_square(table, at);
    int page = table->directory.items[square];
    if (!page) page = cell_table_add_page(table, square);
    return &table->values.items[cell_table_index(page, at)];
}

#endif
