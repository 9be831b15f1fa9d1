#include "movement/path_following.h"

#include "world/space.h"

#include <string.h>

/* All in metres. */
static const double EXACTLY = 0.05;        /* as near as anyone goes to a point */
static const double STOPPING_SHORT = 0.25; /* between the distances for starting and stopping */
static const double NEARBY_GOAL = 8;       /* within which a straight line needs no request */
static const double OFF_THE_PATH = 1;      /* at which the game is asked for another */

enum { CORNERS_AHEAD = 3 }; /* that they brake for */

double elbow_room(const steering_def *manners, const grid *map, double radius) {
    double narrowest_gap = ceil(2 * radius / map->cell_size) * map->cell_size;
    return clamp(0.75 * (narrowest_gap / 2 - radius), 0, manners->wall_gap);
}

double arrival_distance(const traveller *t) {
    double within = t->goal.within;
    if (t->goal.passing) return max_of(within, EXACTLY + t->goal.speed * 4 * TICK_SECONDS);
    if (!t->under_way) return max_of(within, 2 * EXACTLY);
    return max_of(within - min_of(STOPPING_SHORT, within / 2), EXACTLY);
}

/* ---- Legs ---- */

static vec2 leg_vector(const course *path, int end) {
    return vec2_sub(path->points.items[end], path->points.items[end - 1]);
}

/* The point on a leg that is `ahead` metres on from abreast of `at`, or the leg's end. */
static vec2 point_ahead(const course *path, int end, place at, double ahead) {
    vec2 start = path->points.items[end - 1], leg = leg_vector(path, end);
    double length = vec2_length(leg);
    if (length <= ahead) return path->points.items[end];
    double along = max_of(vec2_dot(vec2_sub(place_xy(at), start), leg) / length, 0) + ahead;
    return along >= length ? path->points.items[end] : vec2_along(start, leg, along / length);
}

static double distance_left(const course *path, place at) {
    return vec2_distance(place_xy(at), path->corner) + path->beyond;
}

/* The speed at the next corner from which neither it nor those just after it swing a body wider
 * than they may. */
static double corner_speed(const traveller *t, const body *b) {
    const course *path = &t->path;
    double squared = (double)FASTEST_ORDER * FASTEST_ORDER, distance = 0;
    int end = min_int(path->next + CORNERS_AHEAD, path->points.count - 1);
    for (int at = path->next; at < end; at++) {
        vec2 onward = leg_vector(path, at + 1);
        double bend = vec2_distance_squared(vec2_unit(leg_vector(path, at)), vec2_unit(onward));
        squared = min_of(squared, 2 * b->def->acceleration *
                                      (t->manners->corner_swing / max_of(bend, 1e-4) +
                                       t->manners->braking * distance));
        distance += vec2_length(onward);
    }
    return sqrt(squared);
}

static void begin_leg(traveller *t, const body *b) {
    course *path = &t->path;
    path->corner = path->points.items[path->next];
    path->corner_speed = corner_speed(t, b);
    path->target = point_ahead(path, path->next, b->position, t->manners->look_ahead);
}

static void begin_path(traveller *t, const body *b, double beyond) {
    course *path = &t->path;
    t->need = NEED_NOTHING;
    path->next = 1;
    path->beyond = beyond;
    for (int end = 2; end < path->points.count; end++)
        path->beyond += vec2_length(leg_vector(path, end));
    begin_leg(t, b);
}

static void count_gain(traveller *t, const body *b) {
    double left = distance_left(&t->path, b->position);
    t->gained += t->path.left - left;
    t->path.left = left;
}

/* The metres of its journey that come after the last point. Rounding leaves less than there can be.
 */
static double length_onward(const course *path) {
    double metres = path->beyond;
    for (int end = path->next + 1; end < path->points.count; end++)
        metres -= vec2_length(leg_vector(path, end));
    return metres > 1e-3 ? metres : 0;
}

double path_left_of_leg(const course *path) {
    return path->left - length_onward(path);
}

void path_corners(const steering *s, int slot, itinerary *out) {
    const traveller *t = &s->travellers.items[slot];
    const journey *trip = journey_of(s, slot);
    if (t->status != TRAVEL_GOING || !has_path(t)) return;
    if (trip && trip->link.begun)
        array_push(s->world->memory, out, (waymark){trip->link.to, trip->storey, trip->link.kind});
    for (int i = t->path.next; i < t->path.points.count; i++)
        itinerary_add(out, world_storey(s->world, trip ? trip->storey : 0),
                      t->path.points.items[i]);
    for (int i = 0; trip && i < trip->onward.count; i++)
        array_push(s->world->memory, out, trip->onward.items[i]);
}

/* ---- New paths ---- */

void path_take(steering *s, int slot, const polyline *points, double beyond) {
    traveller *t = &s->travellers.items[slot];
    const body *b = &s->world->bodies.items[slot];
    course *path = &t->path;
    if (has_path(t)) count_gain(t, b);
    array_reserve(s->world->memory, &path->points, points->count);
    memcpy(path->points.items, points->items, (size_t)points->count * sizeof(vec2));
    path->points.count = points->count;
    path->radius = b->def->radius;
    begin_path(t, b, beyond);
    path->left = distance_left(path, b->position);
}

void path_resume(steering *s, int slot) {
    traveller *t = &s->travellers.items[slot];
    const body *b = &s->world->bodies.items[slot];
    if (!has_path(t)) return;
    begin_leg(t, b);
    t->path.left = distance_left(&t->path, b->position);
    t->best_gained = t->gained;
}

void path_take_detour(steering *s, int slot, const itinerary *detour) {
    traveller *t = &s->travellers.items[slot];
    polyline *points = &t->path.points;
    double beyond = length_onward(&t->path);
    int first_kept = t->path.next + 1, kept = points->count - first_kept;
    array_reserve(s->world->memory, points, detour->count + kept);
    memmove(points->items + detour->count, points->items + first_kept, (size_t)kept * sizeof(vec2));
    for (int i = 0; i < detour->count; i++)
        points->items[i] = place_xy(detour->items[i].at);
    points->count = detour->count + kept;
    const body *b = &s->world->bodies.items[slot];
    begin_path(t, b, beyond);
    /* What a detour adds will count against the progress, but what it saves was not walked. */
    t->path.left = min_of(t->path.left, distance_left(&t->path, b->position));
}

/* A goal that has drifted a little, for how far off it is, is still reached by the same corners. */
static bool move_end(steering *s, int slot) {
    traveller *t = &s->travellers.items[slot];
    course *path = &t->path;
    const grid *map = ground_of(s, slot);
    if (!has_path(t) || t->need == NEED_PATH ||
        vec2_distance(path->planned_for, place_xy(t->goal.at)) > path->left / 10)
        return false;
    double longer = 0;
    vec2 *end = &path->points.items[path->points.count - 1];
    if (s->world->storeys && journey_of(s, slot)->onward.count > 0) {
        if (!journey_move_end(s, slot, &longer)) return false;
    } else {
        if (on_last_leg(path) || !space_is_on(s->world, map, t->goal.at) ||
            !circle_can_slide(map, end[-1], place_xy(t->goal.at), bulk_in(s, slot).radius))
            return false;
        longer = vec2_distance(end[-1], place_xy(t->goal.at)) - vec2_distance(end[-1], *end);
        *end = place_xy(t->goal.at);
    }
    path->beyond += longer;
    path->left += longer;
    return true;
}

void path_retarget(steering *s, int slot) {
    const world *w = s->world;
    place goal = s->travellers.items[slot].goal.at,
          from = steering_origin(s, w->agents.items[slot].id);
    bool on_floor = !w->storeys || space_elevation(w, goal) == 0;
    bool mendable = on_floor && !s->travellers.items[slot].manners->ask_game;
    if (mendable && vec2_length(place_sub(goal, from)) < NEARBY_GOAL &&
        path_is_plain(s, slot, from, goal, &s->world->work)) {
        int storey = world_grid_at(w, from)->storey;
        waymark line[] = {{from, storey, NULL}, {goal, storey, NULL}};
        journey_take(s, slot, &(itinerary){line, 2, 2});
    } else if (!mendable || !move_end(s, slot)) {
        path_ask(s, slot, NEED_PATH);
    }
}

static bool leg_runs_into(const grid *map, vec2 from, vec2 to, double radius, cell changed) {
    box leg = {{min_of(from.x, to.x), min_of(from.y, to.y)},
               {max_of(from.x, to.x), max_of(from.y, to.y)}};
    return box_overlaps(leg, box_around(grid_centre(map, changed), map->cell_size / 2 + radius)) &&
           !circle_can_slide(map, from, to, radius);
}

void path_check_cell(steering *s, int slot, cell changed) {
    traveller *t = &s->travellers.items[slot];
    const course *path = &t->path;
    if (!has_path(t) || t->need == NEED_PATH) return;
    if (!journey_is_clear(s, slot)) path_ask(s, slot, NEED_PATH);
    const grid *map = ground_of(s, slot);
    if (!grid_solid(map, changed)) return;
    vec2 from = point_ahead(path, path->next, s->world->bodies.items[slot].position, 0);
    for (int end = path->next; end < path->points.count; from = path->points.items[end++]) {
        if (!leg_runs_into(map, from, path->points.items[end], path->radius, changed)) continue;
        path_ask(s, slot, NEED_PATH);
        return;
    }
}

void path_check_floor(steering *s, int slot) {
    const world *w = s->world;
    if (w->bodies.items[slot].kind == BODY_MOBILE && has_path(&s->travellers.items[slot]) &&
        !space_is_on(w, ground_of(s, slot), steering_origin(s, w->agents.items[slot].id)))
        path_ask(s, slot, NEED_PATH);
}

static bool is_clear(const grid *map, const course *path, place at) {
    vec2 from = point_ahead(path, path->next, at, 0);
    for (int end = path->next; end < path->points.count; from = path->points.items[end++])
        if (!circle_can_slide(map, from, path->points.items[end], path->radius)) return false;
    return true;
}

void path_reconsider(steering *s, int slot) {
    traveller *t = &s->travellers.items[slot];
    if (!has_path(t) && t->status != TRAVEL_GOING) return;
    if (t->path_given && has_path(t) && journey_is_clear(s, slot) &&
        is_clear(ground_of(s, slot), &t->path, s->world->bodies.items[slot].position))
        return;
    path_ask(s, slot, NEED_PATH);
}

/* ---- Walking it ---- */

/* A corner is turned as soon as the next leg is in view with room to spare; or with none, by a
 * body that is at the corner or is being kept from it. It is not cut over slow ground. */
static bool may_turn(const steering *s, const grid *map, const traveller *t, const body *b) {
    const course *path = &t->path;
    vec2 to_corner = vec2_sub(path->corner, place_xy(b->position));
    double distance = vec2_length(to_corner), radius = b->def->radius;
    if (distance < EXACTLY) return true;
    bool hindered = t->stalled_ticks > 2 * REVIEW_TICKS || t->dodge.swerve.x != 0 ||
                    t->dodge.swerve.y != 0 || vec2_dot(to_corner, leg_vector(path, path->next)) < 0;
    if (path->from_game) return distance < (hindered ? 2 * radius : radius / 2);
    if (distance > 2 * radius + 0.2 * t->goal.speed + (hindered ? 1 : 0)) return false;
    double room = hindered || distance < radius ? 0 : elbow_room(t->manners, map, radius) / 3;
    vec2 target = point_ahead(path, path->next + 1, b->position, t->manners->look_ahead);
    tread walker = {radius, t->manners->crawl_cost, 0};
    if (map->has_slow_ground && !hindered && distance >= radius &&
        surface_line_toll(map, place_xy(b->position), target, &walker, &(int64_t){0}) > 0)
        return false;
    return circle_can_slide(map, place_xy(b->position), target, radius + room) &&
           (hindered ||
            obstacles_let_by(&s->obstacles, (span){b->position, place_at(target, b->position.z)},
                             radius));
}

static bool turn_corner(const steering *s, const grid *map, traveller *t, const body *b) {
    course *path = &t->path;
    if (on_last_leg(path) || !may_turn(s, map, t, b)) return false;
    path->next++;
    path->beyond -= vec2_length(leg_vector(path, path->next));
    if (on_last_leg(path)) path->beyond = length_onward(path);
    begin_leg(t, b);
    path->left = distance_left(path, b->position);
    if (t->need == NEED_DETOUR) t->need = NEED_NOTHING;
    return true;
}

/* Nothing is known of the ground beside a path of the game's, so a walker keeps close to it. False
 * if it has been pushed off it, or has been getting nowhere for another second. */
static bool keep_to_leg(traveller *t, const body *b) {
    course *path = &t->path;
    path->target = point_ahead(path, path->next, b->position, t->manners->look_ahead / 3);
    bool stuck = t->stalled_ticks % SKULK_TICKS_PER_SECOND >= SKULK_TICKS_PER_SECOND - REVIEW_TICKS;
    return !stuck && vec2_distance(place_xy(b->position),
                                   point_ahead(path, path->next, b->position, 0)) < OFF_THE_PATH;
}

/* Picks the farthest target in view. False if the body has lost sight of its leg. */
static bool choose_target(const grid *map, traveller *t, const body *b) {
    course *path = &t->path;
    if (path->from_game) return keep_to_leg(t, b);
    double farthest = t->manners->look_ahead;
    const double distances[] = {farthest, farthest / 3, farthest / 10};
    for (int i = 0; i < COUNT_OF(distances); i++) {
        path->target = point_ahead(path, path->next, b->position, distances[i]);
        if (circle_can_slide(map, place_xy(b->position), path->target, b->def->radius)) return true;
    }
    /* So near the leg, it is only grazing a corner, and will slide round. */
    return vec2_distance(place_xy(b->position), point_ahead(path, path->next, b->position, 0)) <
           b->def->radius;
}

static void note_progress(traveller *t, const body *b) {
    count_gain(t, b);
    t->stalled_ticks = min_int(t->stalled_ticks + 1, NEVER);
    if (t->gained < t->best_gained + NOTABLE_GAIN) return;
    t->best_gained = t->gained;
    t->stalled_ticks = 0;
}

/* The order's speed, or more for one who was forced back and has ground to make up. */
static double cruising_speed(const traveller *t) {
    double lost = t->best_gained - t->gained,
           seconds = max_of(t->manners->catch_up - stalled_seconds(t), 0.1);
    return clamp(lost / seconds, t->goal.speed, t->manners->hurry * t->goal.speed);
}

/* That speed, or less if it is time to brake for the next corner or for the goal. */
static double path_speed(const traveller *t, const body *b) {
    const course *path = &t->path;
    double braking = 2 * t->manners->braking * b->def->acceleration;
    double squared = cruising_speed(t) * cruising_speed(t);
    if (!on_last_leg(path) || path->beyond > 0)
        squared = min_of(squared, path->corner_speed * path->corner_speed +
                                      braking * (path->left - path->beyond));
    if (!t->goal.passing) {
        /* The end of a path that is about to be replaced is no place to stop short of. */
        double short_by = t->need == NEED_PATH ? EXACTLY : arrival_distance(t) - EXACTLY / 5;
        squared = min_of(squared, braking * (path->left - short_by));
    }
    return sqrt(max_of(squared, 0));
}

void path_follow(steering *s, int slot, bool review) {
    const grid *map = ground_of(s, slot);
    traveller *t = &s->travellers.items[slot];
    const body *b = &s->world->bodies.items[slot];
    course *path = &t->path;
    note_progress(t, b);
    double near = EXACTLY + t->goal.speed * REVIEW_TICKS * TICK_SECONDS;
    if (review || vec2_distance_squared(place_xy(b->position), path->target) < near * near) {
        if (!turn_corner(s, map, t, b) && !choose_target(map, t, b) && t->need == NEED_NOTHING)
            path_ask(s, slot, NEED_DETOUR);
    }
    bool run_out = t->need == NEED_PATH && path_left_of_leg(path) < near;
    t->way = vec2_scale(vec2_unit(vec2_sub(path->target, place_xy(b->position))),
                        run_out ? 0 : path_speed(t, b));
}
