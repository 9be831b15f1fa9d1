/* The inside of a path search: what its two kinds, in path_jump.c and path_costed.c, share. */
#ifndef SKULK_GRID_PATH_SEARCH_H
#define SKULK_GRID_PATH_SEARCH_H

#include "base/bucket_queue.h"
#include "base/number_map.h"
#include "grid/cell_table.h"
#include "grid/nav_layer.h"
#include "grid/path.h"

/* The way from a node's parent to it is diagonal steps, then straight ones. */
typedef struct path_node {
    int64_t cost;
    footfall fall;
    int parent : 31;
    unsigned expanded : 1;
} path_node;

struct path_search {
    memory *memory;
    path_query query;
    path_status status;
    int64_t work;
    int current;      /* the node being expanded; at the end, the goal */
    int64_t shortest; /* of the ways to the goal that a jump search has found */
    ARRAY(path_node) nodes;
    ARRAY(double) extra_costs; /* for each node of a costed search */

    /* With portals: for each node, the one through which the way to it comes; or NULL. */
    bool linked;
    ARRAY(const portal *) entrances;

    /* Each node's index in `nodes` is in one of these, by how thickly the nodes lie. */
    bool dense; /* as they do with costs, or on a layer too cluttered for its jump cache */
    cell_table dense_numbers;
    number_map sparse_numbers;

    bucket_queue open;
};

/* Each goes on as path_search_run() does. */
void path_jump_run(path_search *search, int64_t work_limit);
void path_linked_run(path_search *search, int64_t work_limit);
void path_costed_run(path_search *search, int64_t work_limit);

_Static_assert(CELL_TABLE_UNSET == NUMBER_UNSET, "either table can stand for the other");

/* Where a node's number is kept, until the next call. */
static ALWAYS_INLINE uint32_t *path_search_number(path_search *search, footfall at) {
    return search->dense
               ? cell_table_slot(&search->dense_numbers, footfall_node(at))
               : number_map_slot(&search->sparse_numbers, at - (footfall)footfall_arrival(at));
}

static inline foothold foothold_of(footfall fall) {
    return (foothold){footfall_node(fall), footfall_storey(fall)};
}

static inline footfall footfall_of(foothold at, int arrival) {
    return footfall_on(footfall_at(at.node, arrival), at.storey);
}

/* What a portal that the query allows costs it. */
int64_t path_search_fare(const path_search *search, const portal *through);

/* To call when the way to a node of a linked search has been bettered. */
static inline void path_search_enter(path_search *search, uint32_t number, const portal *through) {
    array_extend(search->memory, &search->entrances, search->nodes.count);
    search->entrances.items[number] = through;
}

/* Makes a node with no way to it yet, and returns its number. */
static inline uint32_t path_search_add(path_search *search) {
    array_push(search->memory, &search->nodes, (path_node){.cost = INT64_MAX});
    return (uint32_t)search->nodes.count - 1;
}

/* Takes a way from the current node to another, at this cost from the start, if it is the best
 * yet. The node must then be queued, even if it is already: that is cheaper than moving it. */
static inline bool path_search_improve(path_search *search, uint32_t number, footfall fall,
                                       int64_t cost) {
    path_node *node = &search->nodes.items[number];
    if (node->cost <= cost) return false;
    *node = (path_node){cost, fall, search->current, false};
    return true;
}

/* The least that a whole path can cost, if it has cost this much so far. */
static inline int64_t path_search_bound(const path_search *search, footfall fall, int64_t cost) {
    return cost + octile_cost(footfall_node(fall), search->query.goal.node);
}

/* Makes the first node in the queue current. False, with the status set, at the end. */
static ALWAYS_INLINE bool path_search_advance(path_search *search) {
    while (!bucket_queue_is_empty(&search->open)) {
        search->current = bucket_queue_pop(&search->open);
        path_node *node = &search->nodes.items[search->current];
        if (node->expanded) continue;
        node->expanded = true;
        if (!foothold_equal(foothold_of(node->fall), search->query.goal)) return true;
        search->status = PATH_FOUND;
        return false;
    }
    search->status = PATH_NONE;
    return false;
}

#endif
