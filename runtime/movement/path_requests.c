#include "movement/path_requests.h"

#include "grid/clearance.h"
#include "movement/path_following.h"
#include "world/footing.h"
#include "world/space.h"

/* Work, in the units of grid/path.h. */
static const double BASE_BUDGET = 8000, BUDGET_PER_AGENT = 20, WORK_PER_REQUEST = 50;

/* The budget rises to clear a backlog by this many ticks after its oldest request, well before
 * the wait would count as being stuck. What is overdue is spread over the last few. */
enum { DEADLINE_TICKS = 150, LAST_TICKS = 8 };

void path_requests_add(steering *s, int slot) {
    const world *w = s->world;
    traveller *t = &s->travellers.items[slot];
    if (t->queued) return;
    t->queued = true;
    array_push(w->memory, &s->requests.queue, (path_request){w->agents.items[slot].id, w->tick});
}

/* ---- What can be reached ---- */

static bool move_clear(const world *w, bulk size, place *goal, int64_t *work) {
    const grid *map = world_grid_barring(w, *goal, size.barred);
    if (grid_solid(map, cell_under(map, *goal))) return false;
    /* Out of a room's corner is the farthest that it can have to move. Any farther, and the goal
     * is in a gap too narrow for the body. */
    place clear;
    if (!space_nearest_fit(w, *goal, size, &clear, work) ||
        place_distance(clear, *goal) > size.radius * 1.42)
        return false;
    *goal = clear;
    return true;
}

bool path_reachable(const world *w, agent_id id, place *goal, int64_t *work) {
    const body *b = world_body(w, id);
    bulk size = bulk_of(w, id);
    const nav *layer = nav_for(world_ground(w, id), size.radius);
    cell start, end;
    bool on_layer = footing_node(layer, b->position, &start, work);
    if (move_clear(w, size, goal, work)) {
        if (on_layer && footing_node(layer, *goal, &end, work) &&
            nav_connected(layer, start, end) &&
            space_can_slide(w, node_place(layer, end), *goal, size))
            return true;
        if (space_can_slide(w, b->position, *goal, size)) return true;
    }
    bool found = on_layer && node_near(layer, *goal, &start, &end, work);
    *goal = found ? node_place(layer, end) : b->position;
    return false;
}

/* ---- From a search's result to a path worth walking ---- */

/* The search runs between nodes. Stepping to the first, or from the last, can be a step back. */
static void trim_ends(const grid *map, polyline *points, double radius) {
    const vec2 *p = points->items;
    double step = radius + 2 * map->cell_size;
    while (points->count > 2 && vec2_distance(p[0], p[1]) < step &&
           circle_can_slide(map, p[0], p[2], radius))
        array_remove(points, 1);
    for (int last = points->count - 1; last >= 2; last--) {
        if (vec2_distance(p[last - 1], p[last]) >= step ||
            !circle_can_slide(map, p[last - 2], p[last], radius))
            break;
        array_remove(points, last - 1);
    }
}

static int64_t shape_path(steering *s, int slot, place end) {
    path_requests *requests = &s->requests;
    const world *w = s->world;
    const body *b = &w->bodies.items[slot];
    const grid *map = ground_of(s, slot);
    double radius = b->def->radius;
    path_search_result(requests->search, &requests->turns);
    requests->found.count = 0;
    array_push(w->memory, &requests->found, place_xy(b->position));
    ARRAY_EACH (const vec2, turn, &requests->turns)
        array_push(w->memory, &requests->found, *turn);
    array_push(w->memory, &requests->found, place_xy(end));
    int64_t work = path_smooth(map, &requests->found,
                               radius + elbow_room(s->travellers.items[slot].manners, map, radius));
    trim_ends(map, &requests->found, radius);
    return work;
}

/* ---- Serving the queue ---- */

/* A search whose ends have moved begins again, but is still owed the work that was spent on it,
 * or one for a moving goal might never finish. */
static path_status search(path_requests *requests, const path_query *query, int64_t budget,
                          int64_t *work) {
    const path_query *begun = &requests->begun;
    if (begun->layer != query->layer || !cell_equal(begun->start, query->start) ||
        !cell_equal(begun->goal, query->goal)) {
        path_search_begin(requests->search, query);
        requests->begun = *query;
    }
    int64_t before = (int64_t)requests->spent;
    path_status status = path_search_run(requests->search, before + budget);
    int64_t after = path_search_work(requests->search);
    requests->spent = (double)after;
    if (after > before) *work += after - before;
    return status;
}

/* Leaves the path in `found`. */
static path_status find_path(steering *s, int slot, place end, int64_t budget, int64_t *work) {
    const world *w = s->world;
    const body *b = &w->bodies.items[slot];
    grid *map = ground_of(s, slot);
    path_requests *requests = &s->requests;
    if (space_can_slide(w, b->position, end, bulk_in(s, slot))) {
        requests->found.count = 0;
        array_push(w->memory, &requests->found, place_xy(b->position));
        array_push(w->memory, &requests->found, place_xy(end));
        return PATH_FOUND;
    }
    path_query query = {.layer = nav_for(map, b->def->radius)};
    if (!footing_node(query.layer, b->position, &query.start, work) ||
        !footing_node(query.layer, end, &query.goal, work))
        return PATH_NONE;
    path_status status = search(requests, &query, budget, work);
    if (status == PATH_FOUND) *work += shape_path(s, slot, end);
    return status;
}

/* False if the budget ran out first. */
static bool serve(steering *s, int slot, int64_t budget, int64_t *work) {
    traveller *t = &s->travellers.items[slot];
    const body *b = &s->world->bodies.items[slot];
    if (t->status != TRAVEL_GOING || t->need == NEED_NOTHING || !b->alive) return true;
    if (t->need == NEED_DETOUR && has_path(t)) {
        place corner = point_place(ground_of(s, slot), t->path.corner);
        path_status status = find_path(s, slot, corner, budget, work);
        if (status == PATH_FOUND) path_take_detour(s, slot, &s->requests.found);
        if (status != PATH_NONE) return status == PATH_FOUND;
        t->need = NEED_PATH;
    }
    if (t->path_given) {
        traveller_fail(s, slot, "blocked", b->position);
        return true;
    }
    place end = t->goal.at;
    path_status status = path_reachable(s->world, s->world->agents.items[slot].id, &end, work)
                             ? find_path(s, slot, end, budget, work)
                             : PATH_NONE;
    if (status == PATH_FOUND) path_take(s, slot, s->requests.found.items, s->requests.found.count);
    if (status == PATH_NONE) traveller_fail(s, slot, "unreachable", end);
    return status != PATH_SEARCHING;
}

static int64_t tick_budget(const path_requests *requests, const world *w) {
    double waited = (double)w->tick - requests->queue.items[0].tick;
    double backlog = requests->queue.count * requests->typical_work + requests->spent;
    return (int64_t)max_of(BASE_BUDGET + BUDGET_PER_AGENT * w->population,
                           backlog / max_of(DEADLINE_TICKS - waited, LAST_TICKS));
}

static void drop_served(path_requests *requests, int served) {
    requests->queue.count -= served;
    for (int i = 0; served > 0 && i < requests->queue.count; i++)
        requests->queue.items[i] = requests->queue.items[i + served];
}

void path_requests_serve(steering *s) {
    path_requests *requests = &s->requests;
    if (requests->queue.count == 0) return;
    int64_t budget = tick_budget(requests, s->world), work = 0;
    int served = 0;
    for (; served < requests->queue.count && work < budget; served++) {
        agent_id id = requests->queue.items[served].agent;
        if (world_has(s->world, id)) {
            if (!serve(s, slot_of(id), budget - work, &work)) break;
            s->travellers.items[slot_of(id)].queued = false;
        }
        work += (int64_t)WORK_PER_REQUEST;
        requests->typical_work += (requests->spent - requests->typical_work) / 16;
        requests->spent = 0;
        requests->begun.layer = NULL;
    }
    drop_served(requests, served);
}
