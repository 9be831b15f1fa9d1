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
static void price_node(path_search *search, uint32_t number, foothold at) {
    search->work += WORK_TO_ASK;
    double extra = search->query.extra_cost(search->query.context, at);
    array_push(search->memory, &search->extra_costs, clamp(extra, 0, PATH_DEAREST));
    /* No way to a barred node can then seem worth taking. */
    if (isinf(extra)) search->nodes.items[number].cost = 0;
}

/* `length` is what the step would cost with no extra. */
static ALWAYS_INLINE void take_step(path_search *search, int64_t so_far, footfall to,
                                    int64_t length, const portal *through) {
    uint32_t number = path_search_number(search, to);
    if ((int)number == search->extra_costs.count) price_node(search, number, foothold_of(to));
    int64_t cost = so_far + length + (int64_t)((double)length * search->extra_costs.items[number]);
    if (through) cost += path_search_fare(search, through) - length;
    if (!path_search_improve(search, number, to, cost)) return;
    if (search->linked) path_search_enter(search, number, through);
    bucket_queue_push(&search->open, (int)number, path_search_bound(search, to, cost));
}

static void expand(path_search *search, path_node node) {
    ways over = search->query.over;
    foothold from = foothold_of(node.fall);
    unsigned steps = nav_onward_steps(over.net->layers[from.storey], from.node, STAY);
    const path_query *query = &search->query;
    if (!query->may_step) steps &= ~STEPS_BACK[footfall_arrival(node.fall)];
    for (; steps; steps &= steps - 1) {
        int step = lowest_bit(steps);
        foothold to = {step_from(from.node, step, 1), from.storey};
        if (query->may_step && !query->may_step(query->context, from, to)) continue;
        take_step(search, node.cost, footfall_of(to, step),
                  step_is_diagonal(step) ? DIAGONAL_COST : STRAIGHT_COST, NULL);
    }
    int count = 0;
    const portal *portals = search->linked ? network_portals(over.net, from, &count) : NULL;
    for (int i = 0; i < count; i++)
        if (ways_allow(over, &portals[i]))
            take_step(search, node.cost, footfall_of(portals[i].to, STAY),
                      octile_cost(from.node, portals[i].to.node), &portals[i]);
}

void path_costed_run(path_search *search, int64_t work_limit) {
    while (search->work < work_limit) {
        search->work += WORK_TO_EXPAND;
        if (!path_search_advance(search)) return;
        expand(search, search->nodes.items[search->current]);
    }
}
