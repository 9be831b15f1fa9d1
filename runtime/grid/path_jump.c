/* The shortest path: A* over the jump points that scans find.
 *
 * The queue's keys are rounded down, so a node is now and then expanded too soon, and then again.
 * Only the goal's is exact, so it leaves the queue after any node that could better it. */
#include "grid/jump_cache.h"
#include "grid/path_search.h"

/* Nothing is counted for filling the cache, or work would depend on earlier searches. */
enum { WORK_TO_TAKE = 1, WORK_TO_EXPAND = 3, WORK_PER_JUMP = 1, WORK_TO_TRY_GOAL = 2 };

static const nav *layer_of(const path_search *search) {
    return search->query.over.net->layers[0];
}

static ALWAYS_INLINE void reach(path_search *search, footfall to, int64_t cost) {
    uint32_t number = path_search_number(search, to);
    if (!path_search_improve(search, number, to, cost)) return;
    int64_t bound = path_search_bound(search, to, cost);
    bool is_goal = bound == cost;
    if (!search->dense) jump_cache_prefetch(layer_of(search)->jumps, to);
    if (is_goal) search->shortest = cost;
    bucket_queue_push(&search->open, (int)number, is_goal ? cost : bucket_queue_round(bound));
}

static void follow(path_search *search, path_node from, const jump *jumps, int count) {
    search->work += (int64_t)WORK_PER_JUMP * count;
    for (int i = 0; i < count; i++)
        reach(search, jumps[i].to, from.cost + jumps[i].cost);
}

/* Scans know nothing of the goal, so one that has covered it must be asked again. */
static void try_goal(path_search *search, path_node from, const pocket *pockets, int count) {
    cell goal = search->query.goal.node;
    search->work += WORK_TO_TRY_GOAL;
    for (int i = 0; i < count; i++)
        if (area_holds(pockets[i].within, goal)) follow(search, from, &pockets[i].mouth, 1);
    if (!jump_reaches(layer_of(search), from.fall, goal)) return;
    jump last = {footfall_at(goal, STAY), (uint32_t)octile_cost(footfall_node(from.fall), goal)};
    follow(search, from, &last, 1);
}

static void expand_by_cache(path_search *search, path_node node) {
    jump_cache *cache = layer_of(search)->jumps;
    const kept_scan *scan = jump_cache_scan(cache, node.fall);
    follow(search, node, scan->jumps, scan->jump_count);
    if (area_holds(scan->covered, search->query.goal.node))
        try_goal(search, node, &cache->pockets.items[scan->first_pocket], scan->pocket_count);
}

/* Half a unit for each run, and more where they can have been hundreds of nodes long. */
static int work_to_scan(const jump_scan *scan) {
    return scan->runs * (512 + area_width(scan->covered) + area_height(scan->covered)) / 1024;
}

static void expand_by_scanning(path_search *search, path_node node) {
    jump_scan scan;
    jump_scan_quickly(&scan, layer_of(search), node.fall);
    search->work += work_to_scan(&scan);
    follow(search, node, scan.jumps, scan.jump_count);
    if (area_holds(scan.covered, search->query.goal.node)) try_goal(search, node, NULL, 0);
}

void path_jump_run(path_search *search, int64_t work_limit) {
    jump_cache_refresh(layer_of(search)->jumps);
    while (search->work < work_limit) {
        search->work += WORK_TO_TAKE;
        if (!path_search_advance(search)) return;
        path_node node = search->nodes.items[search->current];
        if (path_search_bound(search, node.fall, node.cost) >= search->shortest) continue;
        search->work += WORK_TO_EXPAND;
        /* The start and the ends of long diagonals can be anywhere, so are not worth keeping. */
        bool is_jump_point = STRAIGHT_STEPS >> footfall_arrival(node.fall) & 1;
        if (is_jump_point && !search->dense)
            expand_by_cache(search, node);
        else
            expand_by_scanning(search, node);
    }
}

/* ---- With portals. Every run stops at one, and a way through it starts afresh. ---- */

static void reach_linked(path_search *search, footfall to, int64_t cost, const portal *through) {
    uint32_t number = path_search_number(search, to);
    search->work += WORK_PER_JUMP;
    if (!path_search_improve(search, number, to, cost)) return;
    path_search_enter(search, number, through);
    bool is_goal = foothold_equal(foothold_of(to), search->query.goal);
    bucket_queue_push(&search->open, (int)number,
                      is_goal ? cost : bucket_queue_round(path_search_bound(search, to, cost)));
}

static void expand_linked(path_search *search, path_node node) {
    const path_query *query = &search->query;
    foothold at = foothold_of(node.fall), goal = query->goal;
    const nav *layer = query->over.net->layers[at.storey];
    jump_scan scan;
    jump_scan_to_portals(&scan, layer, node.fall);
    search->work += WORK_TO_EXPAND + work_to_scan(&scan);
    for (const jump *each = scan.jumps; each < scan.jumps + scan.jump_count; each++)
        reach_linked(search, footfall_on(each->to, at.storey), node.cost + each->cost, NULL);
    if (at.storey == goal.storey && area_holds(scan.covered, goal.node) &&
        jump_reaches(layer, node.fall, goal.node))
        reach_linked(search, footfall_of(goal, STAY), node.cost + octile_cost(at.node, goal.node),
                     NULL);
    int count;
    const portal *portals = network_portals(query->over.net, at, &count);
    for (int i = 0; i < count; i++)
        if (ways_allow(query->over, &portals[i]))
            reach_linked(search, footfall_of(portals[i].to, STAY),
                         node.cost + path_search_fare(search, &portals[i]), &portals[i]);
}

void path_linked_run(path_search *search, int64_t work_limit) {
    while (search->work < work_limit) {
        search->work += WORK_TO_TAKE;
        if (!path_search_advance(search)) return;
        expand_linked(search, search->nodes.items[search->current]);
    }
}
