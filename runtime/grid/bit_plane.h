/* One bit for each cell of a rectangle, so that a run of cells along a row is read in one load. */
#ifndef SKULK_GRID_BIT_PLANE_H
#define SKULK_GRID_BIT_PLANE_H

#include "base/bits.h"
#include "base/memory.h"

/* The cells in one read: 64, less the byte that lining them up can spoil. */
enum { PLANE_RUN = 56 };

/* A margin of ones stands for the wall outside the map, and spares scans from checking bounds:
 * a read may start one row above or below the rectangle, and up to 64 cells to either side. */
typedef struct bit_plane {
    uint8_t *origin; /* the byte that starts with cell (0, 0) */
    ptrdiff_t stride;
} bit_plane;

/* All zeros inside its margin. */
bit_plane plane_create(memory *owner, int width, int height);
void plane_destroy(memory *owner, const bit_plane *plane);

void plane_set(bit_plane *plane, int x, int y, bool bit);

/* Replaces 32 cells, from an `x` that is a multiple of 32. */
void plane_write(bit_plane *plane, int x, int y, uint32_t bits);

static inline const uint8_t *plane_byte(const bit_plane *plane, int x, int y) {
    return plane->origin + y * plane->stride + (x >> 3);
}

static inline bool plane_get(const bit_plane *plane, int x, int y) {
    return *plane_byte(plane, x, y) >> (x & 7) & 1;
}

/* At least PLANE_RUN cells from `x` onward, with `x` in the lowest bit; then zeros. */
static inline uint64_t plane_read(const bit_plane *plane, int x, int y) {
    return load_bits(plane_byte(plane, x, y)) >> (x & 7);
}

/* At least PLANE_RUN cells from `x` backward, with `x` in the highest bit; then zeros. */
static inline uint64_t plane_read_back(const bit_plane *plane, int x, int y) {
    return load_bits(plane_byte(plane, x, y) - 7) << (~x & 7);
}

/* The first cell from `x` to `last` that holds `bit`; or else some column past `last`. */
static inline int plane_find(const bit_plane *plane, int x, int last, int y, bool bit) {
    for (;;) {
        uint64_t run = plane_read(plane, x, y);
        int skipped = lowest_bit((bit ? run : ~run) | (uint64_t)1 << PLANE_RUN);
        x += skipped;
        if (x > last || skipped < PLANE_RUN) return x;
    }
}

/* The first one from `x` back to `last`; or else some column before `last`. */
static inline int plane_find_back(const bit_plane *plane, int x, int last, int y) {
    for (;;) {
        uint64_t run = plane_read_back(plane, x, y);
        int skipped = 63 - highest_bit(run | (uint64_t)1 << (63 - PLANE_RUN));
        x -= skipped;
        if (x < last || skipped < PLANE_RUN) return x;
    }
}

/* A plane and its transpose, so that runs down a column are as cheap as runs along a row. */
enum { BY_ROW, BY_COLUMN, AXES };

#endif
