/* The eight steps from a node, what they cost, and which of them an optimal path can follow with.
 */
#ifndef SKULK_GRID_NAV_STEP_H
#define SKULK_GRID_NAV_STEP_H

#include "grid/grid.h"

#include <stdlib.h>

/* Each diagonal lies between the straight step four before it and the one after that. STAY is how
 * a path arrives at its start. */
enum {
    EAST,
    SOUTH,
    WEST,
    NORTH,
    SOUTH_EAST,
    SOUTH_WEST,
    NORTH_WEST,
    NORTH_EAST,
    STEPS,
    STAY = STEPS
};

/* A set of steps has a bit for each. */
enum { STRAIGHT_STEPS = 0x0f, DIAGONAL_STEPS = 0xf0, STEP_SETS = 1 << STEPS };

/* Whole numbers, so that equal paths tie exactly. Their ratio is the square root of 2 to twelve
 * places, and the dearest path on the largest map still fits 63 bits. */
enum { STRAIGHT_COST = 470832, DIAGONAL_COST = 665857 };

static inline cell step_offset(int step) {
    static const cell OFFSETS[] = {{1, 0},  {0, 1},   {-1, 0}, {0, -1}, {1, 1},
                                   {-1, 1}, {-1, -1}, {1, -1}, {0, 0}};
    return OFFSETS[step];
}

static inline cell step_from(cell at, int step, int times) {
    return (cell){at.x + step_offset(step).x * times, at.y + step_offset(step).y * times};
}

/* The first step of the way between two nodes that takes its diagonal steps first. */
static inline int step_toward(cell from, cell to) {
    static const uint8_t BY_SIGN[3][3] = {
        {NORTH_WEST, NORTH, NORTH_EAST}, {WEST, STAY, EAST}, {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    return BY_SIGN[1 + (to.y > from.y) - (to.y < from.y)][1 + (to.x > from.x) - (to.x < from.x)];
}

/* How many diagonal steps that way has. */
static inline int diagonals_between(cell a, cell b) {
    return min_int(abs(a.x - b.x), abs(a.y - b.y));
}

/* What it costs, which is the least that any path between them can. */
static inline int64_t octile_cost(cell a, cell b) {
    return (int64_t)(abs(a.x - b.x) + abs(a.y - b.y)) * STRAIGHT_COST -
           (int64_t)diagonals_between(a, b) * (2 * STRAIGHT_COST - DIAGONAL_COST);
}

static inline bool step_is_diagonal(int step) {
    return step >= SOUTH_EAST;
}

/* A node on the map and the step that came to it, in one word. A search over several storeys
 * keeps the storey there too. */
typedef uint32_t footfall;

static inline footfall footfall_at(cell node, int arrival) {
    return (uint32_t)node.y << 20 | (uint32_t)node.x << 8 | (uint32_t)arrival;
}

static inline cell footfall_node(footfall fall) {
    return (cell){(int)(fall >> 8 & 0xfff), (int)(fall >> 20)};
}

static inline int footfall_arrival(footfall fall) {
    return (int)(fall & 0xf);
}

static inline int footfall_storey(footfall fall) {
    return (int)(fall >> 4 & 0xf);
}

static inline footfall footfall_on(footfall fall, int storey) {
    return fall | (uint32_t)storey << 4;
}

/* The steps that an optimal path may take next, by the step that it has just taken and the set of
 * open nodes around it. After STAY that is every legal step. After any other, it leaves out the
 * nodes that are reached as quickly by a path that takes its diagonal steps sooner. */
typedef struct step_table {
    uint8_t steps[STAY + 1][STEP_SETS];
} step_table;

void steps_tabulate(step_table *onward);

#endif
