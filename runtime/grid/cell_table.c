#include "grid/cell_table.h"

void cell_table_reset(cell_table *table, const grid *map) {
    ARRAY_EACH (const int, square, &table->squares)
        table->directory.items[*square] = 0;
    table->squares.count = table->values.count = 0;

    int across = (map->width + PAGE_SIDE - 1) / PAGE_SIDE;
    int down = (map->height + PAGE_SIDE - 1) / PAGE_SIDE;
    table->pages_across = (unsigned)across;
    array_extend(table->memory, &table->directory, across * down);
}

int cell_table_add_page(cell_table *table, unsigned square) {
    array_reserve(table->memory, &table->values, table->values.count + PAGE_CELLS);
    memset(table->values.items + table->values.count, 0xff, PAGE_CELLS * sizeof(uint32_t));
    table->values.count += PAGE_CELLS;
    array_push(table->memory, &table->squares, (int)square);
    table->directory.items[square] = table->squares.count;
    return table->squares.count;
}
