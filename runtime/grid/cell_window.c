#include "grid/cell_window.h"

void cell_window_reset(cell_window *window, const grid *map, cell centre) {
    *window = (cell_window){window->memory, map, centre, 0, {centre, centre}, 1, window->values};
    array_reserve(window->memory, &window->values, 1);
    window->values.items[0] = CELL_WINDOW_UNSET;
}

/* An odd number of cache lines. With a power of two, a column would crowd into a few of the
 * cache's sets. */
static int stride_for(int width) {
    enum { LINE = 64 / sizeof(uint32_t) };
    return ((width + LINE - 1) / LINE | 1) * LINE;
}

static void unset(uint32_t *first, const uint32_t *end) {
    memset(first, 0xff, (size_t)(end - first) * sizeof *first);
}

void cell_window_widen(cell_window *window, int reach) {
    const grid *map = window->map;
    /* Room for any centre, so that storage does not creep up from one query to the next. */
    int side = 2 * reach + 1,
        room = stride_for(min_int(side, map->width)) * min_int(side, map->height);
    array_reserve(window->memory, &window->values, room);

    cell_window old = *window;
    window->reach = reach;
    window->bounds = area_around(map, (area){old.centre, old.centre}, reach);
    window->stride = stride_for(area_width(window->bounds));

    /* Every row moves toward the end, so the last goes first. */
    int width = area_width(old.bounds);
    uint32_t *done = cell_window_slot(window, window->bounds.max) + 1;
    for (cell at = {old.bounds.min.x, old.bounds.max.y}; at.y >= old.bounds.min.y; at.y--) {
        uint32_t *row = cell_window_slot(window, at);
        memmove(row, cell_window_slot(&old, at), (size_t)width * sizeof *row);
        unset(row + width, done);
        done = row;
    }
    unset(window->values.items, done);
}
