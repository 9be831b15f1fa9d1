#include "movement/path_requests.h"

#include "base/span.h"
#include "grid/clearance.h"
#include "movement/game_paths.h"
#include "movement/path_following.h"
#include "movement/skirting.h"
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
    const grid *map = space_grid_for(w, *goal, size);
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

bool is_on_link(place at, place from, place to) {
    const double half_width = 0.5, landing = 0.05;
    return span_distance((span){from, to}, at) < half_width &&
           at.z > min_of(from.z, to.z) + landing && at.z < max_of(from.z, to.z) - landing;
}

/* The walked passage that a place lies on, from the end that is nearer in height to `from`. */
static const passage *passage_under(const world *w, place at, place from, link_set allowed) {
    const passage *best = NULL;
    if (!w->storeys || space_elevation(w, at) == 0) return NULL;
    ARRAY_EACH (const passage, each, &links_refresh(w)->passages)
        if (each->bit & allowed && is_on_link(at, each->from, each->to) &&
            link_kind_named(&w->rules->links, each->kind)->walked &&
            (!best || fabs(each->from.z - from.z) < fabs(best->from.z - from.z)))
            best = each;
    return best;
}

bool path_reachable(const steering *s, agent_id id, place *goal, int64_t *work) {
    const world *w = s->world;
    place from = steering_origin(s, id);
    bulk size = bulk_of(w, id);
    const passage *under = passage_under(w, *goal, from, size.links);
    if (under && space_can_walk(w, from, under->from, size)) return true;
    if (w->storeys) *goal = space_support(w, *goal);

    ways over = world_ways(w, size);
    foothold start, end;
    bool on_layer = ways_footing(over, from, &start, work);
    if (move_clear(w, size, goal, work)) {
        if (on_layer && ways_footing(over, *goal, &end, work) && ways_connect(over, start, end) &&
            space_can_slide(w, ways_place(over, end), *goal, size))
            return true;
        if (space_can_slide(w, from, *goal, size)) return true;
    }
    bool found = on_layer && ways_nearest(over, *goal, &start, &end, work);
    *goal = found ? ways_place(over, end) : from;
    return false;
}

/* ---- Slow ground ---- */

static tread tread_of(const steering *s, int slot) {
    return (tread){s->world->bodies.items[slot].def->radius,
                   s->travellers.items[slot].manners->crawl_cost, 0};
}

bool path_is_plain(const steering *s, int slot, place from, place to, int64_t *work) {
    const world *w = s->world;
    tread walker = tread_of(s, slot);
    if (!space_can_slide(w, from, to, bulk_in(s, slot)) ||
        !obstacles_let_by(&s->obstacles, (span){from, to}, walker.radius))
        return false;
    return !space_has_slow_ground(w) || surface_line_toll(world_grid_at(w, from), place_xy(from),
                                                          place_xy(to), &walker, work) == 0;
}

static double toll_of_node(void *context, foothold node) {
    const path_requests *requests = context;
    ways over = requests->begun.over;
    return surface_node_toll(ways_grid(over, node.storey), place_xy(ways_place(over, node)),
                             requests->walker);
}

/* ---- From a search's result to a path worth walking ---- */

static int64_t shape_path(steering *s, int slot, const path_query *query, span ends) {
    itinerary *found = &s->requests.found;
    const network *net = query->over.net;
    double radius = bulk_in(s, slot).radius;
    double room = elbow_room(s->travellers.items[slot].manners, ground_of(s, slot), radius);
    path_search_result(s->requests.search, found);
    itinerary_extend(found, s->world->memory, ends.from, ends.to);
    int64_t work = query->extra_cost
                       ? itinerary_smooth_for(found, net, radius + room, &s->requests.walker)
                       : itinerary_smooth(found, net, radius + room);
    itinerary_trim(found, net, radius);
    return work;
}

/* ---- Serving the queue ---- */

static bool is_same_question(const path_query *a, const path_query *b) {
    return a->over.net == b->over.net && a->over.kinds == b->over.kinds &&
           foothold_equal(a->start, b->start) && foothold_equal(a->goal, b->goal) &&
           a->speed == b->speed && a->toll.metres == b->toll.metres;
}

/* A search whose ends have moved begins again, but is still owed the work that was spent on it,
 * or one for a moving goal might never finish. */
static path_status search(path_requests *requests, const path_query *query, int64_t budget,
                          int64_t *work) {
    if (!is_same_question(&requests->begun, query) ||
        requests->revision != query->over.net->revision) {
        requests->revision = query->over.net->revision;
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

/* No ground is quicker than plain ground. So the shortest way, which is far cheaper to find, is the
 * quickest too unless something on it slows the walker. */
static path_status find_quickest(steering *s, int slot, path_query query, span ends, int64_t budget,
                                 int64_t *work) {
    path_requests *requests = &s->requests;
    int64_t limit = *work + budget;
    requests->walker = tread_of(s, slot);
    if (!requests->weighing) {
        path_status status = search(requests, &query, budget, work);
        if (status != PATH_FOUND) return status;
        *work += shape_path(s, slot, &query, ends);
        if (!space_has_slow_ground(s->world) ||
            itinerary_toll(&requests->found, query.over.net, &requests->walker, work) == 0)
            return PATH_FOUND;
        requests->weighing = true;
        requests->spent = 0;
        requests->begun.over.net = NULL;
    }
    query.extra_cost = toll_of_node;
    query.context = requests;
    path_status status = search(requests, &query, limit > *work ? limit - *work : 0, work);
    if (status == PATH_FOUND) *work += shape_path(s, slot, &query, ends);
    return status;
}

/* Leaves the path in `found`. */
static path_status find_path(steering *s, int slot, place end, int64_t budget, int64_t *work) {
    const world *w = s->world;
    path_requests *requests = &s->requests;
    place from = steering_origin(s, w->agents.items[slot].id);
    if (path_is_plain(s, slot, from, end, work)) {
        requests->found.count = 0;
        itinerary_add(&requests->found, world_grid_at(w, from), place_xy(from));
        itinerary_add(&requests->found, world_grid_at(w, from), place_xy(end));
        return PATH_FOUND;
    }
    path_query query = {.over = world_ways(w, bulk_in(s, slot))};
    if (w->storeys) {
        query.speed = s->travellers.items[slot].goal.speed;
        query.toll = journey_of(s, slot)->toll;
    }
    if (!ways_footing(query.over, from, &query.start, work) ||
        !ways_footing(query.over, end, &query.goal, work))
        return PATH_NONE;
    path_status status = find_quickest(s, slot, query, (span){from, end}, budget, work);
    if (status == PATH_FOUND && s->obstacles.count > 0)
        *work += skirting_plan(s, slot, query, (span){from, end});
    return status;
}

/* The way to a goal that lies on a link ends with all of that link. */
static path_status find_way_to(steering *s, int slot, place goal, int64_t budget, int64_t *work) {
    const world *w = s->world;
    const passage *under = passage_under(w, goal, steering_origin(s, w->agents.items[slot].id),
                                         bulk_in(s, slot).links);
    path_status status =
        find_path(s, slot, under ? under->from : skirting_goal(s, slot, goal), budget, work);
    if (status == PATH_FOUND && under)
        array_push(w->memory, &s->requests.found,
                   (waymark){under->to, world_grid_at(w, under->to)->storey, under->kind});
    return status;
}

/* False if the budget ran out first. */
static bool serve(steering *s, int slot, int64_t budget, int64_t *work) {
    traveller *t = &s->travellers.items[slot];
    const body *b = &s->world->bodies.items[slot];
    if (t->status != TRAVEL_GOING || t->need == NEED_NOTHING || !b->alive) return true;
    game_verdict told = t->path_given ? GAME_SILENT : game_paths_ask(s, slot, t->goal.at);
    if (told == GAME_HAS_NONE) traveller_fail(s, slot, "unreachable", b->position);
    if (told == GAME_HAS_PATH) {
        journey_take(s, slot, &s->requests.found);
        t->path.from_game = true;
    }
    if (told != GAME_SILENT) return true;
    if (t->need == NEED_DETOUR && has_path(t) && !t->path.from_game) {
        place corner = point_place(ground_of(s, slot), t->path.corner);
        path_status status = find_path(s, slot, corner, budget, work);
        const itinerary *found = &s->requests.found;
        if (status == PATH_FOUND && (itinerary_leg_end(found, 0) < found->count ||
                                     found->items->storey != ground_of(s, slot)->storey))
            status = PATH_NONE;
        if (status == PATH_FOUND) path_take_detour(s, slot, found);
        if (status != PATH_NONE) return status == PATH_FOUND;
        t->need = NEED_PATH;
    }
    if (t->path_given) {
        traveller_fail(s, slot, "blocked", b->position);
        return true;
    }
    place end = t->goal.at;
    path_status status = path_reachable(s, s->world->agents.items[slot].id, &end, work)
                             ? find_way_to(s, slot, end, budget, work)
                             : PATH_NONE;
    if (status == PATH_FOUND) journey_take(s, slot, &s->requests.found);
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
        requests->weighing = false;
        requests->begun.over.net = NULL;
    }
    drop_served(requests, served);
}
