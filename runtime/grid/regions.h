/* Which open cells of a rectangle connect through their sides, kept up to date as they change.
 * A change costs in proportion to the smaller of the parts that it joins, splits or nearly splits.
 */
#ifndef SKULK_GRID_REGIONS_H
#define SKULK_GRID_REGIONS_H

#include "grid/grid.h"

/* Labels depend on the order of changes, so compare them only for equality. */
typedef struct regions {
    memory *memory;
    int width, height;
    int *labels;      /* for each cell, with a closed border all round; 0 is closed */
    ARRAY(int) sizes; /* for each label */
    ARRAY(int) spare_labels;
    ARRAY(int) seeds, fronts[2]; /* scratch: indexes into `labels` */
} regions;

void regions_init(regions *parts, memory *owner, const bit_plane *closed, int width, int height);
void regions_free(regions *parts);

void regions_set(regions *parts, cell at, bool open);

static inline int regions_index(const regions *parts, cell at) {
    return (at.y + 1) * (parts->width + 2) + at.x + 1;
}

/* `at` must be in the rectangle. */
static inline int regions_label(const regions *parts, cell at) {
    return parts->labels[regions_index(parts, at)];
}

/* The first cell, in reading order, of any region that is largest. False if none is open. */
bool regions_largest(const regions *parts, cell *first);

#endif
