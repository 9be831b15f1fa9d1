#include "grid/path.h"
#include "grid/clearance.h"
#include "grid/jump_cache.h"
#include "grid/path_search.h"

/* Most searches meet no more jump points than this, and one for each cell between their ends. */
enum { USUAL_NODES = 64 };

path_search *path_search_create(memory *owner) {
    path_search *search = NEW(owner, path_search);
    search->memory = search->open.memory = owner;
    search->dense_numbers.memory = search->sparse_numbers.memory = owner;
    search->status = PATH_NONE;
    return search;
}

/* Forgets every node but the start, which is number 0. */
static void reset_nodes(path_search *search) {
    const path_query *query = &search->query;
    search->nodes.count = search->extra_costs.count = 0;
    array_push(search->memory, &search->extra_costs, 0); /* no path steps into its start */
    search->dense = query->extra_cost || !jump_cache_suits(query->layer);
    int cells = (int)(octile_cost(query->start, query->goal) / STRAIGHT_COST);
    if (search->dense)
        cell_table_reset(&search->dense_numbers, query->layer->map);
    else
        number_map_reset(&search->sparse_numbers, USUAL_NODES + cells);
    *path_search_number(search, query->start) = path_search_add(search);
}

void path_search_begin(path_search *search, const path_query *query) {
    search->query = *query;
    search->work = 0;
    search->status = PATH_NONE;
    if (!query->extra_cost && grid_contains(query->layer->map, query->start))
        jump_scan_prefetch(query->layer, query->start);
    if (!nav_connected(query->layer, query->start, query->goal)) return;

    search->status = PATH_SEARCHING;
    search->current = -1;
    reset_nodes(search);
    search->shortest = INT64_MAX;
    path_search_improve(search, 0, footfall_at(query->start, STAY), 0);
    int64_t key = bucket_queue_round(octile_cost(query->start, query->goal));
    bucket_queue_clear(&search->open, key);
    bucket_queue_push(&search->open, 0, key);
}

path_status path_search_run(path_search *search, int64_t work_limit) {
    if (search->status != PATH_SEARCHING) return search->status;
    if (search->query.extra_cost)
        path_costed_run(search, work_limit);
    else
        path_jump_run(search, work_limit);
    return search->status;
}

int64_t path_search_work(const path_search *search) {
    return search->work;
}

/* A path being walked back from its goal. */
typedef struct trail {
    const path_search *search;
    polyline *points;
    cell at;
    int heading;
} trail;

static void mark_point(trail *back) {
    const path_search *search = back->search;
    array_push(search->memory, back->points, nav_position(search->query.layer, back->at));
}

/* `to` is in one of the eight directions. Marks a point only where the way turns. */
static void walk_to(trail *back, cell to) {
    int heading = step_toward(back->at, to);
    if (heading == STAY) return;
    if (heading != back->heading) mark_point(back);
    back->at = to;
    back->heading = heading;
}

static cell end_of_diagonal(cell from, cell to) {
    return step_from(from, step_toward(from, to), diagonals_between(from, to));
}

static void reverse(polyline *points) {
    for (int i = 0, j = points->count - 1; i < j; i++, j--) {
        vec2 point = points->items[i];
        points->items[i] = points->items[j];
        points->items[j] = point;
    }
}

double path_search_result(const path_search *search, polyline *points) {
    points->count = 0;
    if (search->status != PATH_FOUND) return 0;

    const path_node *nodes = search->nodes.items;
    trail back = {search, points, search->query.goal, STAY};
    for (int i = nodes[search->current].parent; i >= 0; i = nodes[i].parent) {
        walk_to(&back, end_of_diagonal(footfall_node(nodes[i].fall), back.at));
        walk_to(&back, footfall_node(nodes[i].fall));
    }
    mark_point(&back);
    reverse(points);
    return polyline_length(points);
}

/* A slide is tested a row of cells at a time. */
static int64_t work_to_slide(const grid *map, vec2 from, vec2 to) {
    return 5 + cell_index(fabs(to.y - from.y) / map->cell_size, map->height);
}

int64_t path_smooth(const grid *map, polyline *points, double radius) {
    if (points->count < 3) return 0;
    vec2 *point = points->items;
    int64_t work = 0;
    int kept = 1;
    for (int i = 1; i < points->count - 1; i++) {
        work += work_to_slide(map, point[kept - 1], point[i + 1]);
        if (!circle_can_slide(map, point[kept - 1], point[i + 1], radius)) point[kept++] = point[i];
    }
    point[kept] = point[points->count - 1];
    points->count = kept + 1;
    return work;
}

double polyline_length(const polyline *points) {
    double length = 0;
    for (int i = 1; i < points->count; i++)
        length += vec2_distance(points->items[i - 1], points->items[i]);
    return length;
}
