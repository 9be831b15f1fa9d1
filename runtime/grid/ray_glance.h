/* Quick verdicts on rays, from vector instructions. They are never wrong, but a ray that only low
 * cover may stop, or that all but touches a corner, is left in doubt. Only grid/ray.c calls these,
 * and only if VECTORS_BUILT and the map's `use_vectors` is set. */
#ifndef SKULK_GRID_RAY_GLANCE_H
#define SKULK_GRID_RAY_GLANCE_H

#include "base/cpu.h"
#include "grid/ray.h"

/* The ends of a ray are measured in points, of which this many span a cell. */
enum { LATTICE_BITS = 16, LATTICE = 1 << LATTICE_BITS };

typedef enum verdict { VERDICT_CLEAR, VERDICT_DOUBTFUL, VERDICT_BLOCKED } verdict;

/* Treats every cell in `bands` as a wall. The ends are in points, and on the map. */
verdict ray_glance(const bit_bands *bands, cell from, cell to);

enum { MOST_GLANCES = 64 };

/* A bit for each ray. One that is in neither set is blocked. */
typedef struct verdicts {
    uint64_t clear, doubtful;
} verdicts;

/* Takes any rays of sight at all, from 1 to MOST_GLANCES of them. */
verdicts ray_glance_batch(const grid *map, const ray *lines, int count);

#endif
