#include "grid/path_search.h"

#include <stdlib.h>

enum { WORK_TO_EXPAND = 5, WORK_TO_REACH = 2 };

path_search *path_search_create(memory *owner) {
    path_search *search = NEW(owner, path_search);
    search->memory = search->numbers.memory = search->open.memory = owner;
    search->status = PATH_NONE;
    return search;
}

/* The cost of the best path if there were no walls. */
static int64_t octile_cost(cell a, cell b) {
    int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    return (int64_t)max_int(dx, dy) * STRAIGHT_COST +
           (int64_t)min_int(dx, dy) * (DIAGONAL_COST - STRAIGHT_COST);
}

void path_search_reach(path_search *search, cell at, int arrival, int64_t cost) {
    search->work += WORK_TO_REACH;
    uint32_t *number = cell_table_slot(&search->numbers, at);
    if (*number == CELL_TABLE_UNSET) {
        array_reserve(search->memory, &search->nodes, search->nodes.count + 1);
        *number = (uint32_t)search->nodes.count++;
    } else if (search->nodes.items[*number].cost <= cost) {
        return;
    }
    search->nodes.items[*number] =
        (path_node){cost, search->current, (unsigned)at.x, (unsigned)at.y, (unsigned)arrival};
    heap_offer(&search->open, (int)*number, cost + octile_cost(at, search->query.goal));
}

void path_search_begin(path_search *search, const path_query *query) {
    search->query = *query;
    search->work = 0;
    search->status = PATH_NONE;
    if (!nav_connected(query->layer, query->start, query->goal)) return;

    search->status = PATH_SEARCHING;
    search->nodes.count = 0;
    search->current = -1;
    cell_table_reset(&search->numbers, query->layer->map);
    heap_clear(&search->open);
    path_search_reach(search, query->start, STAY, 0);
    search->work = 0;
}

static void reach_neighbors(path_search *search, cell from, unsigned steps, int64_t cost) {
    const path_query *query = &search->query;
    for (; steps; steps &= steps - 1) {
        int step = lowest_bit(steps);
        cell to = {from.x + step_offset(step).x, from.y + step_offset(step).y};
        int length = step_is_diagonal(step) ? DIAGONAL_COST : STRAIGHT_COST;
        double extra = query->extra_cost(query->context, to);
        if (isinf(extra)) continue;
        extra = clamp(extra, 0, PATH_DEAREST);
        path_search_reach(search, to, step, cost + length + (int64_t)(length * extra));
    }
}

static cell node_cell(path_node node) {
    return (cell){node.x, node.y};
}

static path_status expand_best(path_search *search) {
    if (heap_is_empty(&search->open)) return PATH_NONE;
    search->work += WORK_TO_EXPAND;
    search->current = heap_pop(&search->open).item;
    path_node node = search->nodes.items[search->current];
    cell at = node_cell(node);
    if (cell_equal(at, search->query.goal)) return PATH_FOUND;

    unsigned surroundings = nav_surroundings(search->query.layer, at);
    if (search->query.extra_cost)
        reach_neighbors(search, at, nav_onward_steps(surroundings, STAY), node.cost);
    else
        path_search_jump(search, at, nav_onward_steps(surroundings, node.arrival), node.cost);
    return PATH_SEARCHING;
}

path_status path_search_run(path_search *search, int64_t work_limit) {
    while (search->status == PATH_SEARCHING && search->work < work_limit)
        search->status = expand_best(search);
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

static int sign_of(int n) {
    return (n > 0) - (n < 0);
}

static void mark_point(trail *back) {
    const path_search *search = back->search;
    array_push(search->memory, back->points, nav_position(search->query.layer, back->at));
}

/* `to` is in one of the eight directions. Marks a point only where the way turns. */
static void walk_to(trail *back, cell to) {
    int heading = step_toward(sign_of(to.x - back->at.x), sign_of(to.y - back->at.y));
    if (heading == STAY) return;
    if (heading != back->heading) mark_point(back);
    back->at = to;
    back->heading = heading;
}

static cell end_of_diagonal(cell from, cell to) {
    int dx = to.x - from.x, dy = to.y - from.y, steps = min_int(abs(dx), abs(dy));
    return (cell){from.x + sign_of(dx) * steps, from.y + sign_of(dy) * steps};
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
        walk_to(&back, end_of_diagonal(node_cell(nodes[i]), back.at));
        walk_to(&back, node_cell(nodes[i]));
    }
    mark_point(&back);
    reverse(points);
    return polyline_length(points);
}
