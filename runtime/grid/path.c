#include "grid/path.h"
#include "grid/jump_cache.h"
#include "grid/path_search.h"

/* Most searches meet no more jump points than this, and one for each cell between their ends. */
enum { USUAL_NODES = 64 };

path_search *path_search_create(memory *owner) {
    path_search *search = NEW(owner, path_search);
    search->memory = search->open.memory = owner;
    search->dense_numbers.memory = owner;
    search->status = PATH_NONE;
    return search;
}

/* Empties the index, and makes room in it for this many nodes. */
static void reset_index(path_search *search, int nodes) {
    node_index *index = &search->sparse_numbers;
    if (index->base > INT32_MAX) { /* before it can wrap, start again with zeroed slots */
        index->base = 0;
        index->slots.count = 0;
    }
    index->base += (uint32_t)search->nodes.count + 1;
    index->last = (uint32_t)lowest_bits(highest_bit((uint64_t)nodes * SLOTS_PER_NODE) + 1);
    array_extend(search->memory, &index->slots, (int)index->last + 1);
}

void path_search_grow_index(path_search *search) {
    node_index *index = &search->sparse_numbers;
    reset_index(search, search->nodes.count);
    for (int number = 0; number < search->nodes.count; number++) {
        uint32_t i = node_index_home(index, search->nodes.items[number].fall);
        while (index->slots.items[i] >= index->base)
            i = (i + 1) & index->last;
        index->slots.items[i] = index->base + (uint32_t)number;
    }
}

/* Forgets every node but the start, which is number 0. */
static void reset_nodes(path_search *search) {
    const path_query *query = &search->query;
    const nav *layer = query->over.net->layers[0];
    int cells = (int)(octile_cost(query->start.node, query->goal.node) / STRAIGHT_COST);
    search->dense = !search->linked && (query->extra_cost || !jump_cache_suits(layer));
    reset_index(search, search->dense ? 1 : 2 * (USUAL_NODES + cells));
    search->nodes.count = search->extra_costs.count = search->entrances.count = 0;
    array_push(search->memory, &search->extra_costs, 0); /* no path steps into its start */
    if (search->dense) cell_table_reset(&search->dense_numbers, layer->map);
    path_search_number(search, footfall_of(query->start, STAY));
    if (search->linked) path_search_enter(search, 0, NULL);
}

void path_search_begin(path_search *search, const path_query *query) {
    const nav *layer = query->over.net->layers[query->start.storey];
    search->query = *query;
    search->work = 0;
    search->status = PATH_NONE;
    search->linked = query->over.net->storeys != NULL;
    if (!query->extra_cost && grid_contains(layer->map, query->start.node))
        jump_scan_prefetch(layer, query->start.node);
    if (!ways_connect(query->over, query->start, query->goal)) return;

    search->status = PATH_SEARCHING;
    search->current = -1;
    reset_nodes(search);
    search->shortest = INT64_MAX;
    path_search_improve(search, 0, footfall_of(query->start, STAY), 0);
    int64_t key = bucket_queue_round(octile_cost(query->start.node, query->goal.node));
    bucket_queue_clear(&search->open, key);
    bucket_queue_push(&search->open, 0, key);
}

path_status path_search_run(path_search *search, int64_t work_limit) {
    if (search->status != PATH_SEARCHING) return search->status;
    if (search->query.extra_cost)
        path_costed_run(search, work_limit);
    else if (search->linked)
        path_linked_run(search, work_limit);
    else
        path_jump_run(search, work_limit);
    return search->status;
}

int64_t path_search_fare(const path_search *search, const portal *through) {
    const passage *by = through->by;
    if (!by) return through->cost;
    const path_query *query = &search->query;
    double extra = (query->speed < by->leisure_speed ? by->leisure_cost : 0) +
                   (place_equal(by->from, query->toll.from) ? query->toll.metres : 0);
    return through->cost +
           (int64_t)(extra * query->over.net->layers[0]->map->cells_per_metre * STRAIGHT_COST);
}

int64_t path_search_work(const path_search *search) {
    return search->work;
}

/* A path being walked back from its goal. */
typedef struct trail {
    const path_search *search;
    itinerary *way;
    foothold at;
    int heading;
} trail;

static ALWAYS_INLINE void mark_point(trail *back) {
    const nav *layer = back->search->query.over.net->layers[back->at.storey];
    array_push(back->search->memory, back->way,
               (waymark){nav_place(layer, back->at.node), back->at.storey, NULL});
}

/* `to` is in one of the eight directions. Marks a point only where the way turns. */
static ALWAYS_INLINE void walk_to(trail *back, cell to) {
    int heading = step_toward(back->at.node, to);
    if (heading == STAY) return;
    if (heading != back->heading) mark_point(back);
    back->at.node = to;
    back->heading = heading;
}

static cell end_of_diagonal(cell from, cell to) {
    return step_from(from, step_toward(from, to), diagonals_between(from, to));
}

void path_search_result(const path_search *search, itinerary *way) {
    way->count = 0;
    if (search->status != PATH_FOUND) return;

    const path_node *nodes = search->nodes.items;
    trail back = {search, way, search->query.goal, STAY};
    for (int i = search->current; nodes[i].parent >= 0; i = nodes[i].parent) {
        const portal *through = search->linked ? search->entrances.items[i] : NULL;
        cell parent = footfall_node(nodes[nodes[i].parent].fall);
        if (through) {
            mark_point(&back);
            itinerary_add_back(way, search->memory, search->query.over.net, through);
            back = (trail){search, way, through->from, STAY};
        } else {
            walk_to(&back, end_of_diagonal(parent, back.at.node));
            walk_to(&back, parent);
        }
    }
    mark_point(&back);
    itinerary_reverse(way);
}
