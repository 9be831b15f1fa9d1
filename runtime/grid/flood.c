/* Dijkstra's algorithm with a bucket queue. Each bucket is a ring one straight step wide, so no
 * node can reach another in its ring, and they can be taken in any order. The order in which they
 * came keeps neighbors together, which suits the CPU's caches and its guesses at branches.
 *
 * Each node remembers the step that reached it and tries only the steps that an optimal path could
 * take next: usually one instead of eight. */
#include "grid/flood.h"

#include "grid/cell_window.h"
#include "grid/nav_layer.h"

/* Their ratio is the square root of 2 to one part in 100,000. Even a path through every cell of
 * the largest map has a length that fits 32 bits. */
enum { STRAIGHT = 169, DIAGONAL = 239 };

/* In cells: enough for most floods, yet quick to clear for one that is shut in. */
enum { FIRST_REACH = 24 };

enum { WORK_TO_START = 10, WORK_PER_NODE = 1 };

/* A distance above a footfall. */
typedef uint64_t visit;
typedef ARRAY(visit) visits;

struct flood {
    memory *memory;
    const nav *layer;
    uint32_t limit;
    cell_window distances; /* some are a step past the limit */
    visits rings[3];       /* the one being spread, and the two that a step from it can reach */
    ARRAY(cell) nodes;

    /* What each step adds to a visit without its arrival, and to a place in `distances`. */
    visit visit_strides[STEPS];
    ptrdiff_t slot_strides[STEPS];
};

static visit visit_at(cell node, int arrival, uint32_t distance) {
    return (visit)distance << 32 | footfall_at(node, arrival);
}

static uint32_t distance_of(visit v) {
    return (uint32_t)(v >> 32);
}

flood *flood_create(memory *owner) {
    flood *spread = NEW(owner, flood);
    spread->memory = spread->distances.memory = owner;
    cell any = {1, 1};
    for (int step = 0; step < STEPS; step++) {
        uint32_t length = step_is_diagonal(step) ? DIAGONAL : STRAIGHT;
        spread->visit_strides[step] =
            visit_at(step_from(any, step, 1), step, length) - visit_at(any, 0, 0);
    }
    return spread;
}

/* Adds a visit at `end` if a step is the best way yet to its node. That is hard to predict, so it
 * is written either way and then counted or not. */
static ALWAYS_INLINE visit *offer(visit next, uint32_t *known, visit *end) {
    bool better = distance_of(next) < *known;
    *known = better ? distance_of(next) : *known;
    *end = next;
    return end + better;
}

static ALWAYS_INLINE visit *take_steps(const flood *spread, visit from, uint32_t *slot,
                                       unsigned steps, visit *end) {
    for (; steps; steps &= steps - 1) {
        int step = lowest_bit(steps);
        end = offer(from + spread->visit_strides[step], slot + spread->slot_strides[step], end);
    }
    return end;
}

/* Settles the visits of the first ring. `beyond` is the distance at which the third begins. */
static void spread_ring(flood *spread, uint32_t beyond) {
    visits *rings = spread->rings;
    int count = rings[0].count;
    array_reserve(spread->memory, &spread->nodes, spread->nodes.count + count);
    for (int i = 0; i < COUNT_OF(spread->rings); i++)
        array_reserve(spread->memory, &rings[i], rings[1].count + STEPS * count);

    const cell_window distances = spread->distances; /* a copy can stay in registers */
    const nav *layer = spread->layer;
    const uint32_t limit = spread->limit;
    visit *second = rings[1].items + rings[1].count, *third = rings[2].items;
    cell *settled = spread->nodes.items + spread->nodes.count;

    for (const visit *each = rings[0].items, *end = each + count; each < end; each++) {
        visit next = *each;
        cell node = footfall_node((footfall)next);
        uint32_t *slot = cell_window_slot(&distances, node);
        if (*slot != distance_of(next) || *slot > limit) continue; /* bettered since, or too far */
        int arrival = footfall_arrival((footfall)next);
        unsigned steps = nav_onward_steps(layer, node, arrival);
        visit from = next - (visit)arrival;
        *settled++ = node;
        second = take_steps(spread, from, slot, steps & STRAIGHT_STEPS, second);
        if (!(steps & DIAGONAL_STEPS)) continue;
        if (distance_of(next) + DIAGONAL < beyond)
            second = take_steps(spread, from, slot, steps & DIAGONAL_STEPS, second);
        else
            third = take_steps(spread, from, slot, steps & DIAGONAL_STEPS, third);
    }
    spread->nodes.count = (int)(settled - spread->nodes.items);
    visits spent = rings[0];
    rings[0] = rings[1];
    rings[0].count = (int)(second - rings[0].items);
    rings[1] = rings[2];
    rings[1].count = (int)(third - rings[1].items);
    rings[2] = spent;
    rings[2].count = 0;
}

/* A range may be far more than the walls allow, so room is made only as the rings need it. */
static void make_room(flood *spread, int rings) {
    cell_window *distances = &spread->distances;
    cell_window_widen(distances, min_int(max_int(2 * distances->reach, FIRST_REACH), rings));
    for (int step = 0; step < STEPS; step++)
        spread->slot_strides[step] = step_offset(step).y * distances->stride + step_offset(step).x;
}

static void spread_to_limit(flood *spread) {
    int rings = (int)(spread->limit / STRAIGHT) + 1;
    for (int i = 0; i < rings && spread->rings[0].count + spread->rings[1].count > 0; i++) {
        if (i == spread->distances.reach && i < GRID_LARGEST_SIDE) make_room(spread, rings);
        spread_ring(spread, (uint32_t)(i + 2) * STRAIGHT);
    }
}

int64_t flood_run(flood *spread, const nav *layer, cell origin, double range) {
    spread->nodes.count = spread->rings[0].count = spread->rings[1].count = 0;
    if (!nav_open(layer, origin)) return WORK_TO_START;

    /* The hair of slack keeps a node that is exactly at the range from being rounded out of it. */
    double steps = range / layer->map->cell_size + 1e-9;
    spread->limit = (uint32_t)clamp(steps * STRAIGHT, 0, CELL_WINDOW_UNSET - 1);
    spread->layer = layer;
    cell_window_reset(&spread->distances, layer->map, origin);
    *cell_window_slot(&spread->distances, origin) = 0;
    array_push(spread->memory, &spread->rings[0], visit_at(origin, STAY, 0));
    spread_to_limit(spread);
    return WORK_TO_START + (int64_t)WORK_PER_NODE * spread->nodes.count;
}

double flood_distance(const flood *spread, cell node) {
    const cell_window *distances = &spread->distances;
    if (spread->nodes.count == 0 || !grid_contains(distances->map, node) ||
        !area_holds(distances->bounds, node))
        return INFINITY;
    uint32_t distance = *cell_window_slot(distances, node);
    if (distance > spread->limit) return INFINITY;
    return (double)distance / STRAIGHT * distances->map->cell_size;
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
