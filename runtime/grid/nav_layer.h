/* The inside of a navigation layer, for the searches in this folder. */
#ifndef SKULK_GRID_NAV_LAYER_H
#define SKULK_GRID_NAV_LAYER_H

#include "grid/nav.h"
#include "grid/regions.h"

/* The layer as seen along rows, or along columns. */
typedef struct nav_axis {
    bit_plane closed;
    /* Where a straight run must stop, going up this axis or down it: at a closed node, or at a
     * jump point, which is a node with an opening beside it that the node before did not have. */
    bit_plane forward_stops, backward_stops;
} nav_axis;

struct nav {
    const grid *map;
    int span; /* cells across a node's block */
    nav_axis axes[AXES];
    regions regions;
};

void nav_destroy(nav *layer);

/* Brings the layer up to date after a cell has started or ceased to block movement. */
void nav_repair(nav *layer, cell changed);

/* Unlike nav_open(), only for a node on the map or next to it. */
static inline bool nav_closed(const nav *layer, int x, int y) {
    return plane_get(&layer->axes[BY_ROW].closed, x, y);
}

/* The steps from a node are numbered as the 3 by 3 nodes around it, in reading order, and a set
 * of steps has a bit for each. */
enum { STAY = 4, STEPS = 9 };

static inline cell step_offset(int step) {
    static const cell OFFSETS[STEPS] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0},
                                        {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    return OFFSETS[step];
}

static inline int step_toward(int dx, int dy) {
    return STAY + dx + 3 * dy;
}

static inline bool step_is_diagonal(int step) {
    return step % 2 == 0;
}

/* The open nodes around an open one, as a set of steps. */
static inline unsigned nav_surroundings(const nav *layer, cell node) {
    const bit_plane *closed = &layer->axes[BY_ROW].closed;
    uint64_t above = plane_read(closed, node.x - 1, node.y - 1) & 7;
    uint64_t level = plane_read(closed, node.x - 1, node.y) & 7;
    uint64_t below = plane_read(closed, node.x - 1, node.y + 1) & 7;
    return (unsigned)(above | level << 3 | below << 6) ^ 0757; /* an octal digit is a row */
}

/* The steps that an optimal path may take next, among these surroundings, when it has just taken
 * `arrival`. After STAY that is every legal step. After any other, it leaves out the nodes that
 * are reached as quickly by a path that takes its diagonal steps sooner. */
unsigned nav_onward_steps(unsigned surroundings, int arrival);

#endif
