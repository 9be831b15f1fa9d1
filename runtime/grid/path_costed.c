/* The cheapest path when nodes have extra costs: A* a step at a time. */
#include "grid/path_search.h"

enum { WORK_TO_EXPAND = 5, WORK_TO_ASK = 6 };

/* The steps that lead back to a node's parent, or to a straight neighbor of that, by the step that
 * came to the node. Whatever the costs, the parent has already offered those a cheaper way. */
static const uint8_t STEPS_BACK[STAY + 1] = {
    [EAST] = 1 << WEST | 1 << NORTH_WEST | 1 << SOUTH_WEST,
    [SOUTH] = 1 << NORTH | 1 << NORTH_WEST | 1 << NORTH_EAST,
    [WEST] = 1 << EAST | 1 << NORTH_EAST | 1 << SOUTH_EAST,
    [NORTH] = 1 << SOUTH | 1 << SOUTH_WEST | 1 << SOUTH_EAST,
    [SOUTH_EAST] = 1 << NORTH_WEST | 1 << NORTH | 1 << WEST,
    [SOUTH_WEST] = 1 << NORTH_EAST | 1 << NORTH | 1 << EAST,
    [NORTH_WEST] = 1 << SOUTH_EAST | 1 << SOUTH | 1 << EAST,
    [NORTH_EAST] = 1 << SOUTH_WEST | 1 << SOUTH | 1 << WEST,
};

/* Asks what a node costs, which happens only once. */
static uint32_t add_node(path_search *search, cell at) {
    search->work += WORK_TO_ASK;
    double extra = search->query.extra_cost(search->query.context, at);
    uint32_t number = path_search_add(search);
    array_push(search->memory, &search->extra_costs, clamp(extra, 0, PATH_DEAREST));
    /* No way to a barred node can then seem worth taking. */
    if (isinf(extra)) search->nodes.items[number].cost = 0;
    return number;
}

static void expand(path_search *search, path_node node) {
    cell from = footfall_node(node.fall);
    unsigned steps = nav_onward_steps(search->query.layer, from, STAY);
    for (steps &= ~STEPS_BACK[footfall_arrival(node.fall)]; steps; steps &= steps - 1) {
        int step = lowest_bit(steps);
        int length = step_is_diagonal(step) ? DIAGONAL_COST : STRAIGHT_COST;
        cell to = step_from(from, step, 1);
        uint32_t *number = cell_table_slot(&search->dense_numbers, to);
        if (*number == CELL_TABLE_UNSET) *number = add_node(search, to);
        int64_t extra = (int64_t)(length * search->extra_costs.items[*number]);
        footfall fall = footfall_at(to, step);
        int64_t cost = node.cost + length + extra;
        if (path_search_improve(search, *number, fall, cost))
            bucket_queue_push(&search->open, (int)*number, path_search_bound(search, fall, cost));
    }
}

void path_costed_run(path_search *search, int64_t work_limit) {
    while (search->work < work_limit) {
        search->work += WORK_TO_EXPAND;
        if (!path_search_advance(search)) return;
        expand(search, search->nodes.items[search->current]);
    }
}
