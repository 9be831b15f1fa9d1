/* Dijkstra's algorithm over a bucket queue. Each node remembers the step that reached it and
 * tries only the steps that an optimal path could take next: usually one instead of eight. */
#include "grid/flood.h"

#include "base/bucket_queue.h"
#include "grid/cell_table.h"
#include "grid/nav_layer.h"

/* The best ratio for the square root of 2 that fits the queue. With it, even a path through every
 * cell of the largest map has a length that fits 32 bits. */
enum { STRAIGHT = 169, DIAGONAL = 239 };

enum { WORK_TO_START = 10, WORK_PER_NODE = 2 };

struct flood {
    memory *memory;
    const grid *map;
    cell_table distances;
    bucket_queue frontier;
    ARRAY(cell) nodes;
    uint16_t onward_steps[STEPS][1 << STEPS]; /* by arrival, then by surroundings */
};

flood *flood_create(memory *owner) {
    flood *spread = NEW(owner, flood);
    spread->memory = spread->distances.memory = spread->frontier.memory = owner;
    for (int arrival = 0; arrival < STEPS; arrival++)
        for (unsigned around = 0; around < 1 << STEPS; around++)
            spread->onward_steps[arrival][around] = (uint16_t)nav_onward_steps(around, arrival);
    return spread;
}

static inline void reach(flood *spread, cell node, int arrival, uint32_t distance) {
    uint32_t *known = cell_table_slot(&spread->distances, node);
    if (*known <= distance) return;
    *known = distance;
    unsigned place = (unsigned)node.y * GRID_LARGEST_SIDE + (unsigned)node.x;
    bucket_queue_push(&spread->frontier, place << 4 | (unsigned)arrival, distance);
}

static void settle_next(flood *spread, const nav *layer, uint32_t limit) {
    uint32_t item = bucket_queue_pop(&spread->frontier), distance = spread->frontier.key;
    uint32_t place = item >> 4, arrival = item & 15;
    cell node = {(int)(place % GRID_LARGEST_SIDE), (int)(place / GRID_LARGEST_SIDE)};
    if (cell_table_get(&spread->distances, node) != distance) return; /* reached sooner since */
    array_push(spread->memory, &spread->nodes, node);

    unsigned steps = spread->onward_steps[arrival][nav_surroundings(layer, node)];
    for (; steps; steps &= steps - 1) {
        int step = lowest_bit(steps);
        cell offset = step_offset(step);
        uint32_t onward = distance + (step_is_diagonal(step) ? DIAGONAL : STRAIGHT);
        if (onward <= limit)
            reach(spread, (cell){node.x + offset.x, node.y + offset.y}, step, onward);
    }
}

int64_t flood_run(flood *spread, const nav *layer, cell origin, double range) {
    spread->map = layer->map;
    spread->nodes.count = 0;
    cell_table_reset(&spread->distances, layer->map);
    bucket_queue_clear(&spread->frontier);

    /* The hair of slack keeps a node that is exactly at the range from being rounded out of it. */
    double steps = range / layer->map->cell_size + 1e-9;
    uint32_t limit = (uint32_t)clamp(steps * STRAIGHT, 0, UINT32_MAX);
    if (nav_open(layer, origin)) reach(spread, origin, STAY, 0);
    while (spread->frontier.count > 0)
        settle_next(spread, layer, limit);
    return WORK_TO_START + (int64_t)WORK_PER_NODE * spread->nodes.count;
}

double flood_distance(const flood *spread, cell node) {
    if (!spread->map || !grid_contains(spread->map, node)) return INFINITY;
    uint32_t distance = cell_table_get(&spread->distances, node);
    if (distance == CELL_TABLE_UNSET) return INFINITY;
    return (double)distance / STRAIGHT * spread->map->cell_size;
}

const cell *flood_nodes(const flood *spread, int *count) {
    *count = spread->nodes.count;
    return spread->nodes.items;
}

cell flood_step_back(const flood *spread, const nav *layer, cell node) {
    cell best = node;
    double shortest = INFINITY, here = flood_distance(spread, node);
    for (int i = 0; i < 9; i++) {
        cell next = {node.x + i % 3 - 1, node.y + i / 3 - 1};
        if (!nav_open(layer, next) || !nav_open(layer, (cell){next.x, node.y}) ||
            !nav_open(layer, (cell){node.x, next.y}) || flood_distance(spread, next) >= here)
            continue;
        double length = flood_distance(spread, next) +
                        vec2_distance(nav_position(layer, next), nav_position(layer, node));
        if (length >= shortest) continue;
        shortest = length;
        best = next;
    }
    return best;
}
