#include "movement/skirting.h"

#include "movement/path_following.h"

/* ---- The goal ---- */

enum { DIRECTIONS = 16, MOST_STRIDES = 12 };

/* The metres that a body at a place must go, at the least, to have some room among resting
 * obstacles. */
static double shortfall(const obstacle_list *all, place at, double room) {
    double most = 0;
    ARRAY_EACH (const obstacle, each, all)
        if (each->resting && obstacle_is_near(each, at, room))
            most = max_of(most, room - obstacle_gap(each, place_xy(at)));
    return most;
}

place skirting_goal(const steering *s, int slot, place goal) {
    const world *w = s->world;
    bulk size = bulk_in(s, slot);
    if (shortfall(&s->obstacles, goal, size.radius) == 0) return goal;
    double separation = s->travellers.items[slot].manners->separation, least = INFINITY;
    place best = goal;
    for (int i = 0; i < DIRECTIONS; i++) {
        vec2 direction = vec2_from_angle(360.0 * i / DIRECTIONS);
        place spot = goal;
        for (int stride = 0; stride < MOST_STRIDES; stride++)
            spot = place_along(spot, direction,
                               shortfall(&s->obstacles, spot, size.radius + separation + 0.01));
        spot = space_over_ground(w, goal, place_sub(spot, goal));
        double cost =
            place_distance(spot, goal) + place_distance(spot, w->bodies.items[slot].position) / 4;
        if (cost >= least || shortfall(&s->obstacles, spot, size.radius) > 0 ||
            !space_can_slide(w, goal, spot, size))
            continue;
        least = cost;
        best = spot;
    }
    return best;
}

/* ---- Planning ---- */

/* Obstacles may move between ticks, so this search cannot be put down and taken up again as others
 * are. It gives up after this much work, which is some 10,000 cells. */
enum { LONGEST_SEARCH = 120000 };

typedef struct planning {
    steering *steering;
    path_query query;
    span ends;
    tread walker;
    bool flat;
    foothold gathered_for; /* the steering's `near` has those that are about this node */
} planning;

/* A flat level says nothing of how high its ground is, so there the walker keeps its own height. */
static span at_height(const planning *job, span line) {
    if (job->flat) line.from.z = line.to.z = job->ends.from.z;
    return line;
}

static bool is_clear(const planning *job, const waymark *from, const waymark *to, double margin) {
    return obstacles_let_by(&job->steering->obstacles, at_height(job, (span){from->at, to->at}),
                            job->walker.radius + margin);
}

static double toll_of_node(void *context, foothold node) {
    const planning *job = context;
    ways over = job->query.over;
    if (!space_has_slow_ground(job->steering->world)) return 0;
    return surface_node_toll(ways_grid(over, node.storey), place_xy(ways_place(over, node)),
                             job->walker);
}

/* The nodes at the two ends may be under an obstacle that the ends themselves are clear of. */
static bool may_step(void *context, foothold from, foothold to) {
    planning *job = context;
    steering *s = job->steering;
    const path_query *query = &job->query;
    span line = at_height(
        job,
        (span){foothold_equal(from, query->start) ? job->ends.from : ways_place(query->over, from),
               foothold_equal(to, query->goal) ? job->ends.to : ways_place(query->over, to)});
    if (!foothold_equal(from, job->gathered_for)) {
        double range = 3 * (job->walker.radius + space_grain(s->world));
        job->gathered_for = from;
        s->near.count = 0;
        ARRAY_EACH (const obstacle, each, &s->obstacles)
            if (obstacle_is_near(each, line.from, range))
                array_push(s->world->memory, &s->near, *each);
    }
    return obstacles_let_by(&s->near, line, job->walker.radius);
}

/* Drops the corners that can be cut with room to spare, or with none beside an end. */
static void straighten(const planning *job, int slot, itinerary *way, int64_t *work) {
    const steering_def *how = job->steering->travellers.items[slot].manners;
    waymark *marks = way->items;
    int kept = 1;
    for (int i = 1; i < way->count - 1; i++) {
        const waymark *from = &marks[kept - 1], *to = &marks[i + 1];
        const grid *map = ways_grid(job->query.over, marks[i].storey);
        bool tight = i == 1 || i == way->count - 2;
        double radius = job->walker.radius, room = tight ? 0 : elbow_room(how, map, radius);
        bool cut =
            !marks[i].link && from->storey == marks[i].storey && !waymark_begins_leg(to) &&
            circle_can_slide(map, place_xy(from->at), place_xy(to->at), radius + room) &&
            is_clear(job, from, to, tight ? 0 : how->separation) &&
            (!map->has_slow_ground ||
             surface_line_toll(map, place_xy(from->at), place_xy(to->at), &job->walker, work) == 0);
        if (!cut) marks[kept++] = marks[i];
    }
    marks[kept++] = marks[way->count - 1];
    way->count = kept;
}

int64_t skirting_plan(steering *s, int slot, path_query query, span ends) {
    path_requests *requests = &s->requests;
    itinerary *found = &requests->found;
    planning job = {s, query, ends, requests->walker, !s->world->storeys, {.storey = -1}};
    bool clear = true;
    for (const waymark *mark = found->items + 1; clear && mark < found->items + found->count;
         mark++)
        clear = waymark_begins_leg(mark) || is_clear(&job, mark - 1, mark, 0);
    if (clear) return 0;

    query.extra_cost = toll_of_node;
    query.may_step = may_step;
    query.context = &job;
    requests->begun.over.net = NULL;
    path_search_begin(requests->search, &query);
    path_status status = path_search_run(requests->search, LONGEST_SEARCH);
    int64_t work = path_search_work(requests->search);
    if (status != PATH_FOUND) return work;
    path_search_result(requests->search, found);
    itinerary_extend(found, s->world->memory, ends.from, ends.to);
    straighten(&job, slot, found, &work);
    return work;
}

/* ---- Steering ---- */

/* A walker takes the direction that costs least. Each costs the degrees that it turns aside, and
 * more if it leaves no separation, or is on the other side from the one being taken. Waiting has a
 * cost too. */
static const double TURN_STEP = 5, WIDEST_TURN = 85, TIGHT = 25, WAVERING = 20, WAITING = 40;

/* Metres at which it stops short of what it cannot get round. */
static const double STOPPING_GAP = 0.3;

enum { REPLAN_TICKS = 30 };

typedef struct outlook {
    const steering *steering;
    int slot;
    const body *body;
    double speed;
    double seconds, horizon; /* that it looks ahead at resting obstacles, and at moving ones */
} outlook;

/* The nearest that a velocity would take it into; or NULL. */
static const obstacle *in_the_way(const outlook *view, vec2 velocity, double margin) {
    const obstacle *nearest = NULL;
    vec2 from = place_xy(view->body->position);
    ARRAY_EACH (const obstacle, each, &view->steering->near) {
        vec2 to = each->resting
                      ? vec2_along(from, velocity, view->seconds)
                      : vec2_along(from, vec2_sub(velocity, each->velocity), view->horizon);
        if (!obstacle_lets_by(each, from, to, view->body->def->radius + margin) &&
            (!nearest || obstacle_gap(each, from) < obstacle_gap(nearest, from)))
            nearest = each;
    }
    return nearest;
}

/* `room` is the metres that it must be able to go before it meets a wall. */
static double cost_of(const outlook *view, vec2 direction, double separation, double room) {
    const steering *s = view->steering;
    vec2 velocity = vec2_scale(direction, view->speed), from = place_xy(view->body->position);
    if (in_the_way(view, velocity, 0) ||
        !circle_can_slide(ground_of(s, view->slot), from, vec2_along(from, direction, room),
                          view->body->def->radius))
        return INFINITY;
    return in_the_way(view, velocity, separation) ? TIGHT : 0;
}

/* Changes `*way` to the best that costs less than `least`. False if there is none. */
static bool find_way_round(const outlook *view, double least, double room, vec2 *way) {
    const traveller *t = &view->steering->travellers.items[view->slot];
    vec2 ahead = vec2_unit(*way);
    double leaning = t->under_way ? vec2_dot(t->bearing, vec2_right(ahead)) : 0;
    bool found = false;
    for (int step = 1; step * TURN_STEP <= min_of(WIDEST_TURN, least); step++) {
        for (int side = 1; side >= -1; side -= 2) {
            vec2 turn = vec2_from_angle(side * step * TURN_STEP);
            vec2 direction = vec2_along(vec2_scale(ahead, turn.x), vec2_right(ahead), turn.y);
            double cost = step * TURN_STEP + (side * leaning < -0.02 ? WAVERING : 0) +
                          cost_of(view, direction, t->manners->separation, room);
            if (cost >= least) continue;
            least = cost;
            *way = vec2_scale(direction, view->speed);
            found = true;
        }
    }
    return found;
}

static void gather_near(steering *s, const outlook *view, double separation) {
    s->near.count = 0;
    ARRAY_EACH (const obstacle, each, &s->obstacles) {
        double closing = view->speed + (each->resting ? 0 : vec2_length(each->velocity));
        if (obstacle_is_near(each, view->body->position,
                             view->body->def->radius + separation +
                                 closing * max_of(view->seconds, view->horizon)))
            array_push(s->world->memory, &s->near, *each);
    }
}

bool skirting_steer(steering *s, int slot) {
    const world *w = s->world;
    traveller *t = &s->travellers.items[slot];
    const steering_def *how = t->manners;
    const body *b = &w->bodies.items[slot];
    double speed = vec2_length(t->way);
    if (speed == 0) return true;
    double ahead = vec2_distance(place_xy(b->position), t->path.target);
    outlook view = {s, slot, b, speed, ahead / speed, min_of(how->horizon, t->path.left / speed)};
    gather_near(s, &view, how->separation);
    const obstacle *blocker = in_the_way(&view, t->way, 0);
    const obstacle *met = blocker ? blocker : in_the_way(&view, t->way, how->separation);
    if (!met) return true;

    if (blocker && blocker->resting) {
        if (stalled_seconds(t) > how->barge_after) {
            traveller_fail(s, slot, "blocked", b->position);
            return false;
        }
        if (!t->path_given && world_turn_of(w, slot, REPLAN_TICKS)) path_ask(s, slot, NEED_PATH);
    }
    double gap = obstacle_gap(met, place_xy(b->position)) - b->def->radius;
    bool may_wait = blocker && !blocker->resting && !in_the_way(&view, (vec2){0, 0}, 0);
    double otherwise = !blocker ? TIGHT : may_wait ? WAITING : INFINITY;
    if (find_way_round(&view, otherwise, min_of(max_of(gap, STOPPING_GAP), ahead), &t->way) ||
        !blocker)
        return true;
    if (!blocker->resting)
        steering_overrule(s, w->agents.items[slot].id, (vec2){0, 0}, HINDRANCE_OBSTACLE);
    else if (gap < STOPPING_GAP)
        t->way = (vec2){0, 0};
    return true;
}
