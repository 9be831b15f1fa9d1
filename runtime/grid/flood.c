/* Dijkstra's algorithm with a bucket queue. Each bucket is a ring one straight step wide, so no
 * node can reach another in its ring, and they can be taken in any order. The order in which they
 * came keeps neighbors together, which suits the CPU's caches and its guesses at branches.
 *
 * Each node remembers the step that reached it and tries only the steps that an optimal path could
 * take next: usually one instead of eight.
 *
 * Each storey has rings of its own, and all spread in step. What comes through a portal waits until
 * the rings have got that far. */
#include "grid/flood.h"

#include "base/heap.h"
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

/* The part on one storey. */
typedef struct sheet {
    const nav *layer;      /* NULL until the flood comes to it */
    cell_window distances; /* some are a step past the limit */
    visits rings[3];       /* the one being spread, and the two that a step from it can reach */
    ptrdiff_t slot_strides[STEPS]; /* what each step adds to a place in `distances` */
} sheet;

/* A way through a portal, and the distance at its far end. */
typedef struct entry {
    const portal *through;
    uint32_t distance;
} entry;

struct flood {
    memory *memory;
    ways over;
    foothold origin;
    uint32_t limit;
    ARRAY(sheet) sheets;
    ARRAY(cell) nodes;
    byte_array storeys; /* of those nodes, unless the level is flat */
    ARRAY(entry) entries;
    heap waiting;               /* of the entries */
    number_map entered;         /* from a foothold to the entry that came to it first */
    visit visit_strides[STEPS]; /* what each step adds to a visit without its arrival */
};

static visit visit_at(cell node, int arrival, uint32_t distance) {
    return (visit)distance << 32 | footfall_at(node, arrival);
}

static uint32_t distance_of(visit v) {
    return (uint32_t)(v >> 32);
}

flood *flood_create(memory *owner) {
    flood *spread = NEW(owner, flood);
    spread->memory = spread->waiting.memory = spread->entered.memory = owner;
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

static ALWAYS_INLINE visit *take_steps(const flood *spread, const sheet *part, visit from,
                                       uint32_t *slot, unsigned steps, visit *end) {
    for (; steps; steps &= steps - 1) {
        int step = lowest_bit(steps);
        end = offer(from + spread->visit_strides[step], slot + part->slot_strides[step], end);
    }
    return end;
}

/* Settles the visits of the first ring. `beyond` is the distance at which the third begins. */
static void spread_ring(flood *spread, sheet *part, uint32_t beyond) {
    visits *rings = part->rings;
    int count = rings[0].count;
    /* Floods differ in size, and each that was a little larger would ask the allocator again. */
    if (spread->nodes.count + count > spread->nodes.capacity)
        array_reserve(spread->memory, &spread->nodes, (spread->nodes.count + count) / 2 * 3 + 1);
    for (int i = 0; i < COUNT_OF(part->rings); i++)
        array_reserve(spread->memory, &rings[i], rings[1].count + STEPS * count);

    const cell_window distances = part->distances; /* a copy can stay in registers */
    const nav *layer = part->layer;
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
        second = take_steps(spread, part, from, slot, steps & STRAIGHT_STEPS, second);
        if (!(steps & DIAGONAL_STEPS)) continue;
        if (distance_of(next) + DIAGONAL < beyond)
            second = take_steps(spread, part, from, slot, steps & DIAGONAL_STEPS, second);
        else
            third = take_steps(spread, part, from, slot, steps & DIAGONAL_STEPS, third);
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

/* A range may be far more than the walls allow, so room is made only as the rings need it. No
 * portal leads farther than it costs, so a ring is as wide on one storey as on another. */
static void make_room(sheet *part, int ring, int rings) {
    cell_window *distances = &part->distances;
    while (distances->reach <= ring && distances->reach < GRID_LARGEST_SIDE) {
        cell_window_widen(distances, min_int(max_int(2 * distances->reach, FIRST_REACH), rings));
        for (int step = 0; step < STEPS; step++)
            part->slot_strides[step] =
                step_offset(step).y * distances->stride + step_offset(step).x;
    }
}

static int ring_count(const flood *spread) {
    return (int)(spread->limit / STRAIGHT) + 1;
}

/* Adds a node to the ring that is about to spread. False if there is as short a way to it. */
static bool pour(flood *spread, foothold at, uint32_t distance) {
    sheet *part = &spread->sheets.items[at.storey];
    if (!part->layer) {
        part->layer = spread->over.net->layers[at.storey];
        part->distances.memory = spread->memory;
        part->rings[0].count = part->rings[1].count = 0;
        cell_window_reset(&part->distances, part->layer->map, spread->origin.node);
    }
    make_room(part, (int)(distance / STRAIGHT), ring_count(spread));
    uint32_t *known = cell_window_slot(&part->distances, at.node);
    if (*known <= distance) return false;
    *known = distance;
    array_push(spread->memory, &part->rings[0], visit_at(at.node, STAY, distance));
    return true;
}

static void admit(flood *spread, uint32_t beyond) {
    while (!heap_is_empty(&spread->waiting) && heap_first(&spread->waiting).key < beyond) {
        int index = heap_pop(&spread->waiting).item;
        const entry *next = &spread->entries.items[index];
        if (pour(spread, next->through->to, next->distance))
            *number_map_slot(&spread->entered, foothold_key(next->through->to)) = (uint32_t)index;
    }
}

static uint32_t steps_to(const flood *spread, foothold at) {
    if (spread->nodes.count == 0) return CELL_WINDOW_UNSET;
    const sheet *part = &spread->sheets.items[at.storey];
    if (!part->layer || !area_holds(part->distances.bounds, at.node)) return CELL_WINDOW_UNSET;
    return *cell_window_slot(&part->distances, at.node);
}

/* From the nodes that a ring has just settled. Even a seam leads no sooner than to the next. */
static void go_through_portals(flood *spread, int storey, uint32_t beyond) {
    int first = spread->storeys.count, end = spread->nodes.count;
    if (first == end) return;
    array_reserve(spread->memory, &spread->storeys, spread->nodes.capacity);
    memset(spread->storeys.items + first, storey, (size_t)(end - first));
    spread->storeys.count = end;
    const nav *layer = spread->sheets.items[storey].layer;
    for (int i = first; i < end; i++) {
        foothold from = {spread->nodes.items[i], storey};
        if (!nav_is_marked(layer, from.node)) continue;
        int count;
        const portal *portals = network_portals(spread->over.net, from, &count);
        for (int j = 0; j < count; j++) {
            double distance =
                *cell_window_slot(&spread->sheets.items[storey].distances, from.node) +
                ceil((double)portals[j].cost * STRAIGHT / STRAIGHT_COST);
            distance = max_of(distance, beyond);
            if (distance > spread->limit || !ways_allow(spread->over, &portals[j]) ||
                steps_to(spread, portals[j].to) <= distance)
                continue;
            heap_offer(&spread->waiting, spread->entries.count, (int64_t)distance);
            array_push(spread->memory, &spread->entries, (entry){&portals[j], (uint32_t)distance});
        }
    }
}

static void spread_to_limit(flood *spread) {
    const network *net = spread->over.net;
    bool going = true;
    for (int ring = 0, rings = ring_count(spread); ring < rings && going; ring++) {
        uint32_t beyond = (uint32_t)(ring + 1) * STRAIGHT;
        admit(spread, beyond);
        going = !heap_is_empty(&spread->waiting);
        for (int storey = 0; storey < net->count; storey++) {
            sheet *part = &spread->sheets.items[storey];
            if (!part->layer || part->rings[0].count + part->rings[1].count == 0) continue;
            make_room(part, ring, rings);
            spread_ring(spread, part, beyond + STRAIGHT);
            if (net->storeys) go_through_portals(spread, storey, beyond);
            going = true;
        }
    }
}

int64_t flood_run(flood *spread, ways over, foothold origin, double range) {
    const nav *layer = over.net->layers[origin.storey];
    int usual_entries = spread->entries.count / 2;
    spread->nodes.count = spread->storeys.count = spread->entries.count = 0;
    if (!nav_open(layer, origin.node)) return WORK_TO_START;

    /* The hair of slack keeps a node that is exactly at the range from being rounded out of it. */
    double steps = range / layer->map->cell_size + 1e-9;
    spread->limit = (uint32_t)clamp(steps * STRAIGHT, 0, CELL_WINDOW_UNSET - 1);
    spread->over = over;
    spread->origin = origin;
    array_extend(spread->memory, &spread->sheets, over.net->count);
    ARRAY_EACH (sheet, each, &spread->sheets)
        each->layer = NULL;
    heap_clear(&spread->waiting);
    if (over.net->storeys) number_map_reset(&spread->entered, usual_entries);
    pour(spread, origin, 0);
    spread_to_limit(spread);
    return WORK_TO_START + (int64_t)WORK_PER_NODE * spread->nodes.count;
}

double flood_distance(const flood *spread, foothold at) {
    uint32_t distance = steps_to(spread, at);
    if (distance > spread->limit) return INFINITY;
    return (double)distance / STRAIGHT * spread->sheets.items[at.storey].layer->map->cell_size;
}

int flood_count(const flood *spread) {
    return spread->nodes.count;
}

foothold flood_node(const flood *spread, int index) {
    return (foothold){spread->nodes.items[index],
                      spread->storeys.count ? spread->storeys.items[index] : 0};
}

/* The portal through which it reached a node; or NULL. */
static const portal *entrance_to(const flood *spread, foothold at) {
    uint32_t index =
        spread->entries.count ? number_map_get(&spread->entered, foothold_key(at)) : NUMBER_UNSET;
    if (index == NUMBER_UNSET) return NULL;
    const entry *first = &spread->entries.items[index];
    return first->distance == steps_to(spread, at) ? first->through : NULL;
}

/* Or else the neighbour. */
static foothold step_back(const flood *spread, foothold at) {
    const nav *layer = spread->over.net->layers[at.storey];
    foothold best = at;
    cell node = at.node;
    double shortest = INFINITY, here = flood_distance(spread, at);
    for (int i = 0; i < 9; i++) {
        foothold next = {{node.x + i % 3 - 1, node.y + i / 3 - 1}, at.storey};
        if (!nav_open(layer, next.node) || !nav_open(layer, (cell){next.node.x, node.y}) ||
            !nav_open(layer, (cell){node.x, next.node.y}) || flood_distance(spread, next) >= here)
            continue;
        double length = flood_distance(spread, next) +
                        vec2_distance(nav_position(layer, next.node), nav_position(layer, node));
        if (length >= shortest) continue;
        shortest = length;
        best = next;
    }
    return best;
}

void flood_way(const flood *spread, foothold to, itinerary *way) {
    way->count = 0;
    for (foothold at = to;;) {
        array_push(spread->memory, way, (waymark){ways_place(spread->over, at), at.storey, NULL});
        if (foothold_equal(at, spread->origin)) break;
        const portal *through = entrance_to(spread, at);
        if (through) itinerary_add_back(way, spread->memory, spread->over.net, through);
        at = through ? through->from : step_back(spread, at);
    }
    itinerary_reverse(way);
}
