/* The inside of a path search: what its two kinds, in path_jump.c and path_costed.c, share. */
#ifndef SKULK_GRID_PATH_SEARCH_H
#define SKULK_GRID_PATH_SEARCH_H

#include "base/bucket_queue.h"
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

/* A hash table of the nodes' numbers, in which their footfalls are the keys. A slot holds a number
 * plus `base`, so raising that past them all empties the table without touching it. */
typedef struct node_index {
    ARRAY(uint32_t) slots; /* the count is the most that have ever been in use */
    uint32_t base, last;   /* `last` is one less than a power of two */
} node_index;

enum { SLOTS_PER_NODE = 4 }; /* so sparse that a node is nearly always in the first slot tried */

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
    node_index sparse_numbers;

    bucket_queue open;
};

/* Each goes on as path_search_run() does. */
void path_jump_run(path_search *search, int64_t work_limit);
void path_linked_run(path_search *search, int64_t work_limit);
void path_costed_run(path_search *search, int64_t work_limit);

/* A footfall's node and storey, whatever the step that came to it. */
static inline uint32_t footfall_spot(footfall fall) {
    return fall >> 4;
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
static inline uint32_t path_search_add(path_search *search, footfall at) {
    array_push(search->memory, &search->nodes, (path_node){.cost = INT64_MAX, .fall = at});
    return (uint32_t)search->nodes.count - 1;
}

static inline uint32_t node_index_home(const node_index *index, footfall at) {
    return (uint32_t)(footfall_spot(at) * 0x9e3779b97f4a7c15 >> 32) & index->last;
}

/* The slow half of path_search_number(). */
void path_search_grow_index(path_search *search);

/* The number of the node at a footfall. One that is new gets the next. */
static ALWAYS_INLINE uint32_t path_search_number(path_search *search, footfall at) {
    if (search->dense) {
        uint32_t *slot = cell_table_slot(&search->dense_numbers, footfall_node(at));
        if (*slot == CELL_TABLE_UNSET) *slot = path_search_add(search, at);
        return *slot;
    }
    node_index *index = &search->sparse_numbers;
    uint32_t count = (uint32_t)search->nodes.count, i = node_index_home(index, at);
    for (uint32_t number; (number = index->slots.items[i] - index->base) < count;
         i = (i + 1) & index->last)
        if (footfall_spot(search->nodes.items[number].fall) == footfall_spot(at)) return number;
    index->slots.items[i] = index->base + count;
    path_search_add(search, at);
    if (count > index->last / SLOTS_PER_NODE) path_search_grow_index(search);
    return count;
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
