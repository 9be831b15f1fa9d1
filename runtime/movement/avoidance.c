#include "movement/avoidance.h"

#include "movement/encounter.h"
#include "movement/path_following.h"
#include "world/space.h"

/* Decisions rest on where the others mean to go, and not on how they are dodging at the moment,
 * so that two walkers never react to each other's reactions. */

/* Seconds. */
static const double QUICKEST_DODGE = 0.3;
static const double WARNING = 0.7;  /* given to someone who has to make way */
static const double SETTLING = 0.4; /* of getting no farther into a group at the goal */
static const double LONGEST_SQUEEZE = 0.7;

/* Metres. */
static const double NEXT_TO = 0.15; /* the gap at which a taken goal counts as reached */
static const double FARTHEST_LOOK = 5;

/* Metres a second. */
static const double EDGING_SPEED = 0.5;
static const double JOINING_SPEED = 0.9; /* of the last steps up to a group */

typedef struct survey {
    steering *steering;
    const world *world;
    int slot;
    const traveller *own;
    const steering_def *how;
    const body *body;
    const nearby *others;
    double speed;
    vec2 ahead, right;

    double leftward, rightward; /* the most that anyone calls for, each way */
    double fastest, slowest;
    int standing_side; /* on which it passes the nearest who stands in its way; 1 is right */
} survey;

/* One neighbour, in the walker's frame. */
typedef struct meeting {
    const nearby_body *near;
    traveller *other;
    const body *body;
    double radii;
    encounter kind;
} meeting;

/* On small cells, somebody behind a wall can be as near as somebody in the way. */
static bool is_shut_off(const survey *view, const meeting *m) {
    return !space_touches(view->world, space_floor(view->world, view->body->position),
                          m->body->position, 0);
}

/* ---- A goal that is taken ---- */

static bool has_better_claim(const survey *view, const meeting *m) {
    const traveller *other = m->other;
    if (!is_walking(other)) return true;
    if (other->status != TRAVEL_GOING ||
        !same_goal(view->own->goal.at, place_xy(other->goal.at), m->radii))
        return false;
    double lead = view->own->path.left - other->path.left;
    return lead > 0 || (lead == 0 && m->near->slot < view->slot);
}

static bool stands_on_goal(const survey *view, const meeting *m) {
    const traveller *own = view->own;
    double from_goal = place_distance(m->body->position, own->goal.at);
    return from_goal + arrival_distance(own) < m->radii + view->how->separation &&
           own->need != NEED_PATH &&
           own->path.left < m->near->distance + m->radii + view->how->separation;
}

/* Its goal may then lie right above or below somebody else's. */
static bool goes_on_elsewhere(const survey *view) {
    const journey *trip = journey_of(view->steering, view->slot);
    return trip && trip->onward.count > 0 && trip->onward.items->link;
}

static bool keeps_from_goal(const survey *view, const meeting *m) {
    const traveller *own = view->own;
    double next_to = own->under_way ? NEXT_TO : 3 * NEXT_TO;
    if (own->need == NEED_PATH || m->near->gap > next_to || goes_on_elsewhere(view) ||
        vec2_dot(m->near->offset, view->ahead) <= 0 || is_shut_off(view, m))
        return false;
    if (m->kind == ENCOUNTER_SETTLED && (!own->under_way || stalled_seconds(own) > SETTLING))
        return true;
    return stands_on_goal(view, m) && has_better_claim(view, m);
}

/* ---- Keeping behind ---- */

/* Of two that go the same way, exactly one is in front. */
static bool in_front(const survey *view, const meeting *m) {
    double lead = vec2_dot(m->near->offset, vec2_add(view->ahead, vec2_unit(m->other->way)));
    return lead > 0 || (lead == 0 && m->near->slot < view->slot);
}

static void keep_behind(survey *view, const meeting *m) {
    double along = vec2_dot(m->near->offset, view->ahead);
    double across = vec2_dot(m->near->offset, view->right);
    if (along <= 0 || fabs(across) >= m->radii) return;
    double room = along - sqrt(m->radii * m->radii - across * across) - view->how->separation / 2;
    double their_speed = max_of(vec2_dot(m->body->velocity, view->ahead), 0);
    view->fastest = min_of(view->fastest, max_of(their_speed / 2 + room / view->how->headway, 0));
}

/* ---- Passing ---- */

static bool room_beside(const survey *view, const meeting *m, int side) {
    double radius = view->body->def->radius;
    place spot = place_along(m->body->position, view->right, side * m->radii);
    if (!space_fits(view->world, spot, bulk_in(view->steering, view->slot))) return false;
    const steering *s = view->steering;
    for (int i = 0; i < view->others->count; i++) {
        int slot = view->others->bodies[i].slot;
        const body *third = &s->world->bodies.items[slot];
        if (slot != m->near->slot && !is_walking(&s->travellers.items[slot]) &&
            place_distance(third->position, spot) <
                radius + third->def->radius - view->how->separation)
            return false;
    }
    return true;
}

/* The nearer side, unless it is shut. Several who stand together are all passed on one side. */
static int side_of_standing(survey *view, const meeting *m, int nearer) {
    int side = nearer;
    if (!room_beside(view, m, nearer)) {
        if (view->standing_side != 0)
            side = view->standing_side;
        else if (room_beside(view, m, -nearer))
            side = -nearer;
    }
    if (view->standing_side == 0) view->standing_side = side;
    return side;
}

static void ask_to_make_way(const survey *view, const meeting *m, int side) {
    if (m->other->driven || m->body->kind != BODY_MOBILE || room_beside(view, m, side) ||
        is_shut_off(view, m))
        return;
    /* As far as the walls let it, or one with its back to a wall would walk on the spot. */
    double seconds = (REVIEW_TICKS + 1) * TICK_SECONDS;
    place from = m->body->position;
    place to = place_along(from, view->right, -side * m->other->manners->aside_speed * seconds);
    to = space_slide(view->world, from, to, bulk_in(view->steering, m->near->slot));
    m->other->dodge.aside = vec2_scale(place_sub(to, from), 1 / seconds);
    m->other->dodge.aside_ticks = REVIEW_TICKS + 1;
}

/* Whether the walker will turn or stop before it gets to someone who stands. */
static bool beyond_target(const survey *view, const meeting *m) {
    const course *path = &view->own->path;
    double to_target = min_of(vec2_distance(place_xy(view->body->position), path->target),
                              path->left - arrival_distance(view->own));
    return vec2_dot(m->near->offset, view->ahead) > to_target + m->radii / 2;
}

/* Once deep in someone, there is no waiting: the only way out is through. */
static void squeeze(survey *view, const meeting *m, double miss, double seconds) {
    double depth = m->radii - fabs(miss);
    double smaller = min_of(view->body->def->radius, m->body->def->radius);
    if (depth < smaller / 3) return;
    double needed = 2 * sqrt(m->radii * m->radii - miss * miss) / LONGEST_SQUEEZE;
    if (is_walking(m->other)) needed /= 2;
    if (seconds < QUICKEST_DODGE) view->fastest = min_of(view->fastest, view->how->brush_speed);
    if (m->near->gap < -smaller / 3) view->slowest = max_of(view->slowest, needed);
}

static void pass(survey *view, const meeting *m) {
    bool standing = is_standing(m->kind);
    vec2 closing = vec2_sub(view->own->way, m->other->way);
    double rate = vec2_length(closing);
    if (rate < 0.1 * view->speed || (standing && beyond_target(view, m))) return;
    vec2 along = vec2_scale(closing, 1 / rate), across = vec2_right(along);
    double distance = vec2_dot(m->near->offset, along), wanted = m->radii + view->how->separation;
    double miss = -vec2_dot(m->near->offset, across); /* positive to pass on the right */
    double seconds = max_of(distance - m->radii, 0) / rate;
    if (distance <= 0 || fabs(miss) >= wanted || seconds >= view->how->horizon) return;

    int side = miss >= 0 ? 1 : -1;
    if (standing) side = side_of_standing(view, m, side);
    /* The usual share is more than a corridor allows, so that files in one form two lanes. */
    if (m->kind == ENCOUNTER_ONCOMING &&
        -miss < min_of(view->how->keep_right * m->radii, 2 * seconds))
        side = 1;
    double urgency =
        min_of(3 * (1 - seconds / view->how->horizon), 1) / max_of(seconds, QUICKEST_DODGE);
    vec2 change = vec2_scale(across, (side * wanted - miss) * urgency);
    view->rightward = max_of(view->rightward, vec2_dot(change, view->right));
    view->leftward = max_of(view->leftward, -vec2_dot(change, view->right));
    view->fastest =
        min_of(view->fastest, max_of(view->speed + vec2_dot(change, view->ahead), view->speed / 3));

    if (m->kind == ENCOUNTER_SETTLED || m->kind == ENCOUNTER_SAME_WAY) return;
    if (standing && seconds < WARNING) ask_to_make_way(view, m, side);
    squeeze(view, m, miss, seconds);
}

/* Whether there is room next to a member of the group, and that is nearer the goal. */
static bool way_round(const survey *view, const meeting *m) {
    place goal = view->own->goal.at;
    for (int side = -1; side <= 1; side += 2) {
        place spot = place_along(m->body->position, view->right, side * m->radii);
        if (place_distance(spot, goal) + view->how->separation <
                place_distance(view->body->position, goal) &&
            room_beside(view, m, side))
            return true;
    }
    return false;
}

/* Walks up to a group at its goal, looking for a way round, but never pushes into it. */
static void join(survey *view, const meeting *m) {
    /* Or a file that arrives nose to tail would settle as a queue. */
    if (m->near->gap < NEXT_TO && !way_round(view, m)) keep_behind(view, m);
    if (vec2_dot(m->near->offset, view->ahead) > 0)
        view->fastest =
            min_of(view->fastest, JOINING_SPEED + max_of(m->near->gap, 0) / view->how->headway);
}

static void meet(survey *view, const meeting *m) {
    if (is_standing(m->kind) && stands_on_goal(view, m)) {
        keep_behind(view, m);
        return;
    }
    if (m->kind == ENCOUNTER_SETTLED) join(view, m);
    if (m->kind == ENCOUNTER_SAME_WAY) {
        if (!in_front(view, m)) return;
        keep_behind(view, m);
    }
    pass(view, m);
}

/* ---- The decision ---- */

/* As much of a sideways speed as the walls allow without losing way, as at a door's jamb. */
static double fit_between_walls(const survey *view, double sideways) {
    const body *b = view->body;
    double forward = min_of(view->speed * QUICKEST_DODGE, view->own->path.left);
    place wanted = place_along(place_along(b->position, view->ahead, forward), view->right,
                               sideways * QUICKEST_DODGE);
    vec2 moved = place_sub(
        space_slide(view->world, b->position, wanted, bulk_in(view->steering, view->slot)),
        b->position);
    double share = clamp(vec2_dot(moved, view->right) / (sideways * QUICKEST_DODGE), 0, 1);
    return sideways * share * clamp(2 * vec2_dot(moved, view->ahead) / forward - 1, 0, 1);
}

static void decide(const survey *view, manoeuvre *dodge) {
    double stalled = stalled_seconds(view->own);
    double most = view->speed * clamp(2 - stalled / view->how->patience, 0, 1);
    double sideways = clamp(view->rightward - view->leftward, -most, most);
    if (sideways != 0) sideways = fit_between_walls(view, sideways);
    dodge->swerve = vec2_scale(view->right, sideways);
    dodge->fastest = stalled > view->how->patience
                         ? max_of(view->fastest, EDGING_SPEED * stalled / view->how->patience)
                         : view->fastest;
    dodge->slowest = view->slowest;
}

bool avoidance_review(steering *s, int slot) {
    const world *w = s->world;
    traveller *t = &s->travellers.items[slot];
    nearby others;
    survey view = {.steering = s,
                   .world = w,
                   .slot = slot,
                   .own = t,
                   .how = t->manners,
                   .body = &w->bodies.items[slot],
                   .others = &others,
                   .speed = vec2_length(t->way),
                   .ahead = vec2_unit(t->way),
                   .right = vec2_right(vec2_unit(t->way)),
                   .fastest = FASTEST_ORDER};
    proximity_within(s->proximity, slot, clamp(2 * t->goal.speed, 2, FARTHEST_LOOK), &others);
    /* In a large crowd each is a miss of the cache, and they can be waited for together. */
    for (int i = 0; i < others.count; i++)
        prefetch(&s->travellers.items[others.bodies[i].slot].way);
    for (int i = 0; i < others.count; i++) {
        const nearby_body *near = &others.bodies[i];
        if (w->bodies.items[near->slot].towed) continue;
        meeting m = {.near = near,
                     .other = &s->travellers.items[near->slot],
                     .body = &w->bodies.items[near->slot],
                     .radii = near->distance - near->gap};
        m.kind = encounter_with(t, m.other, m.radii);
        if (m.kind == ENCOUNTER_SETTLED && goes_on_elsewhere(&view)) m.kind = ENCOUNTER_STANDING;
        if (keeps_from_goal(&view, &m)) return false;
        meet(&view, &m);
    }
    decide(&view, &t->dodge);
    return true;
}
