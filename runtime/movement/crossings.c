#include "movement/crossings.h"

#include "base/span.h"
#include "movement/access.h"
#include "movement/path_following.h"
#include "world/agents.h"
#include "world/space.h"

/* All in metres. A body steps on from this near an end, and is in line this far along. */
static const double THRESHOLD = 0.4, LINING_UP = 0.8;
/* The head of a queue leaves room for whoever comes the other way. The gap is between bodies. */
static const double QUEUE_HEAD = 1.4, QUEUE_GAP = 0.2;
/* The place where a hosted body is due is kept this near to it, along the link. This far off to one
 * side, it has left the link. */
static const double HOST_LEASH = 0.25, HOST_STRAYS = 2;
/* Metres a second at which it is asked to make up each metre that it is from there. */
static const double HOST_CATCH_UP = 4;

/* Metres a second: the fastest at which it comes up to a link that is not walked, and the slowest
 * at which it crosses one if no behavior says. */
static const double APPROACH_SPEED = 2, LEAST_PACE = 1;

/* Between one refusal and the next, for a body that is driven at a locked link. */
enum { REFUSAL_TICKS = 18 };

static const link_kind *kind_of(const world *w, name kind) {
    static const link_kind GONE = {.per_metre = 1, .patience = 10};
    const link_kind *found = link_kind_named(&w->rules->links, kind);
    return found ? found : &GONE;
}

static crossing *crossing_in(const steering *s, int slot) {
    return &s->journeys.items[slot].link;
}

const crossing *crossings_of(const steering *s, agent_id id) {
    return world_body(s->world, id)->kind == BODY_CROSSING ? crossing_in(s, slot_of(id)) : NULL;
}

const crossing *crossings_at(const steering *s, agent_id id) {
    const crossing *link = s->world->storeys ? crossing_in(s, slot_of(id)) : NULL;
    return link && (link->begun || link->held) ? link : NULL;
}

static bool goes_between(const crossing *link, place from, place to) {
    return link->kind && place_equal(link->from, from) && place_equal(link->to, to);
}

static bool share_link(const crossing *a, const crossing *b) {
    return goes_between(a, b->from, b->to) || goes_between(a, b->to, b->from);
}

/* ---- The way across ---- */

double crossings_length(const world *w, const crossing *link) {
    if (!kind_of(w, link->kind)->steep) return place_distance(link->from, link->to);
    return vec2_length(place_sub(link->to, link->from)) + fabs(link->to.z - link->from.z);
}

/* Straight up or down over its lower end, and level at the height of the other. */
static place on_steep_way(const crossing *link, double along) {
    double rise = link->to.z - link->from.z, across = vec2_length(place_sub(link->to, link->from));
    double risen = clamp(rise > 0 ? along : along - across, 0, fabs(rise));
    place at = place_lerp(link->from, link->to, across > 0 ? (along - risen) / across : 0);
    at.z = link->from.z + (rise > 0 ? risen : -risen);
    return at;
}

static vec2 bearing_of(const crossing *link) {
    return vec2_unit(place_sub(link->to, link->from));
}

/* Where on it the body is due to be. */
static place crossings_place(const world *w, const crossing *link) {
    const link_kind *kind = kind_of(w, link->kind);
    double length = crossings_length(w, link), share = link->along / length;
    place at =
        kind->steep ? on_steep_way(link, link->along) : place_lerp(link->from, link->to, share);
    at.z += kind->hop * 4 * share * (1 - share);
    double from_end = min_of(link->along, length - link->along);
    at =
        place_along(at, vec2_right(bearing_of(link)), kind->lane * min_of(from_end / LINING_UP, 1));
    return place_along(at, link->offset, max_of(1 - link->along / min_of(LINING_UP, length), 0));
}

static place place_at_metres(const world *w, crossing link, double along) {
    link.along = clamp(along, 0, crossings_length(w, &link));
    return crossings_place(w, &link);
}

/* How far along it the way is nearest to a place, for a body that need not hop. Each round looks
 * closer at the best of the last. */
static double nearest_along(const world *w, const crossing *link, place at) {
    enum { ROUNDS = 4, SAMPLES = 8 };
    double length = crossings_length(w, link), best = length / 2, gap = best / SAMPLES;
    double hop = kind_of(w, link->kind)->hop;
    for (int round = 0; round < ROUNDS; round++) {
        double middle = best, least = INFINITY;
        for (int i = -SAMPLES; i <= SAMPLES; i++) {
            place tried = place_at_metres(w, *link, middle + i * gap);
            tried.z = clamp(at.z, tried.z - hop, tried.z);
            double squared = place_distance_squared(tried, at);
            if (squared < least) least = squared, best = clamp(middle + i * gap, 0, length);
        }
        gap /= SAMPLES;
    }
    return best;
}

place crossings_next_place(const steering *s, agent_id id) {
    const world *w = s->world;
    const body *b = world_body(w, id);
    const crossing *link = crossings_of(s, id);
    if (link) return place_at_metres(w, *link, link->along + link->speed * TICK_SECONDS);
    if (!b->alive || b->kind != BODY_MOBILE) return b->position;
    place from = steering_origin(s, id);
    return space_slide(w, from,
                       place_along(from, w->intents.items[slot_of(id)].velocity, TICK_SECONDS),
                       bulk_round(b->def->radius));
}

/* ---- Stepping on and off ---- */

static void show_on_body(world *w, int slot, const crossing *link) {
    w->bodies.items[slot].kind =
        (uint8_t)(link->begun ? BODY_CROSSING : w->bodies.items[slot].def->kind);
    w->agents.items[slot].hands_full = link->begun && kind_of(w, link->kind)->hands;
}

static void send_word(world *w, int slot, const char *what, name kind, place at) {
    world_post(w, (event){world_name(w, what), kind, w->agents.items[slot].id, .at = at});
}

static void step_on(steering *s, int slot, name kind, place from, place to) {
    world *w = s->world;
    crossing *link = crossing_in(s, slot);
    *link = (crossing){kind,       from,
                       to,         .begun = true,
                       .pace = -1, .offset = place_sub(w->bodies.items[slot].position, from)};
    s->journeys.items[slot].toll.metres = 0;
    show_on_body(w, slot, link);
    send_word(w, slot, "crossing", kind, to);
}

static void step_off(steering *s, int slot) {
    crossing *link = crossing_in(s, slot);
    if (link->begun)
        send_word(s->world, slot, "crossed", link->kind, s->world->bodies.items[slot].position);
    *link = (crossing){0};
    show_on_body(s->world, slot, link);
}

static void fall_off(steering *s, int slot) {
    body *b = &s->world->bodies.items[slot];
    if (!b->hosted) b->position = agents_clear_place(s->world, b->position, b->def->radius);
    step_off(s, slot);
    path_reconsider(s, slot);
}

static int users_of(const steering *s, const crossing *link) {
    int count = 0;
    ARRAY_EACH (const int, other, &s->at_links)
        count += crossing_in(s, *other)->begun && share_link(crossing_in(s, *other), link);
    return count;
}

static bool has_room(const steering *s, const passage *way) {
    int capacity = kind_of(s->world, way->kind)->capacity;
    return capacity == 0 ||
           users_of(s, &(crossing){way->kind, way->from, .to = way->to}) < capacity;
}

/* ---- Those who follow a path ---- */

/* The link that its leg leads to, once that is in plain view; or NULL. */
static const waymark *link_ahead(const steering *s, int slot) {
    const traveller *t = &s->travellers.items[slot];
    const itinerary *onward = &s->journeys.items[slot].onward;
    return t->status == TRAVEL_GOING && has_path(t) && onward->count > 0 && onward->items->link
               ? onward->items
               : NULL;
}

static const passage *passage_to(const steering *s, int slot, const waymark *far_end) {
    const polyline *leg = &s->travellers.items[slot].path.points;
    vec2 near_end = leg->items[leg->count - 1];
    link_set allowed = bulk_in(s, slot).links;
    ARRAY_EACH (const passage, each, &links_refresh(s->world)->passages)
        if (each->from.x == near_end.x && each->from.y == near_end.y && each->bit & allowed &&
            each->kind == far_end->link && place_equal(each->to, far_end->at))
            return each;
    return NULL;
}

typedef struct standing {
    int ahead;      /* on the link, or before it in the queue at either end */
    double wait;    /* how many crossings are to be made before its own */
    double setback; /* the metres from the end at which it waits */
} standing;

static standing standing_in_queue(const steering *s, int slot, const crossing *own) {
    standing found = {0, 0, QUEUE_HEAD};
    ARRAY_EACH (const int, other, &s->at_links) {
        const crossing *link = crossing_in(s, *other);
        if (*other == slot || !share_link(link, own)) continue;
        if (!link->begun && (link->since != own->since ? link->since > own->since : *other > slot))
            continue;
        found.ahead++;
        found.wait += 1 - link->along / crossings_length(s->world, link);
        if (!link->begun && place_equal(link->from, own->from))
            found.setback += 2 * s->world->bodies.items[*other].def->radius + QUEUE_GAP;
    }
    return found;
}

/* It asks once whether another way would be quicker than the wait. */
static void join_queue(steering *s, int slot, const passage *way, standing rank) {
    journey *trip = &s->journeys.items[slot];
    trip->link = (crossing){way->kind, way->from, way->to, .since = s->world->tick};
    array_push(s->world->memory, &s->at_links, slot);
    if (rank.ahead < kind_of(s->world, way->kind)->capacity || s->travellers.items[slot].path_given)
        return;
    trip->toll = (link_toll){way->from, rank.wait * way->cost};
    path_ask(s, slot, NEED_PATH);
}

/* Whether it must not step on yet. */
static bool waits_turn(steering *s, int slot, const passage *way, double metres_off) {
    crossing *link = crossing_in(s, slot),
             newcomer = {way->kind, way->from, way->to, .since = NEVER};
    int capacity = kind_of(s->world, way->kind)->capacity;
    if (capacity == 0) return false;
    standing rank = standing_in_queue(s, slot, link->kind ? link : &newcomer);
    const body *b = &s->world->bodies.items[slot];
    double stopping = vec2_dot(b->velocity, b->velocity) / b->def->acceleration / 2;
    /* It moves up only for a whole place, so that being jostled does not set it shuffling. */
    bool in_place = metres_off <= rank.setback + (link->held ? b->def->radius : stopping);
    if (!link->kind && in_place) join_queue(s, slot, way, rank);
    link->held = in_place && rank.ahead >= capacity;
    return rank.ahead >= capacity;
}

static void approach(steering *s, int slot) {
    enum { NEAR_LINK = 30 }; /* metres */
    traveller *t = &s->travellers.items[slot];
    const waymark *far_end = link_ahead(s, slot);
    double metres_off = far_end ? path_left_of_leg(&t->path) : INFINITY;
    /* The game may have moved it while it stood in the queue. */
    if (far_end && s->world->bodies.items[slot].hosted)
        metres_off =
            max_of(metres_off,
                   vec2_distance(place_xy(s->world->bodies.items[slot].position), t->path.corner));
    journey *trip = &s->journeys.items[slot];
    /* The queue that it has left is getting shorter meanwhile. */
    trip->toll.metres = max_of(trip->toll.metres - t->goal.speed * TICK_SECONDS, 0);
    if (!far_end || metres_off > NEAR_LINK || !place_equal(far_end->at, trip->link.to))
        trip->link = (crossing){0};
    if (metres_off > NEAR_LINK || t->need == NEED_PATH) return;
    const link_kind *kind = kind_of(s->world, far_end->link);
    if (on_last_leg(&t->path) && !kind->walked) t->path.corner_speed = APPROACH_SPEED;
    bool at_end = metres_off <= THRESHOLD + min_of(stalled_seconds(t), THRESHOLD);
    if (!at_end && (kind->capacity == 0 || !world_turn_of(s->world, slot, REVIEW_TICKS))) return;

    const passage *way = passage_to(s, slot, far_end);
    if (!way) {
        path_ask(s, slot, NEED_PATH);
    } else if (!waits_turn(s, slot, way, metres_off) && at_end) {
        if (!crossing_in(s, slot)->kind) array_push(s->world->memory, &s->at_links, slot);
        step_on(s, slot, way->kind, way->from, way->to);
        journey_next_leg(s, slot);
    }
}

/* ---- Those who are driven ---- */

/* The passage that is most nearly along `way`, and by more than the cosine `least`. */
static const passage *passage_toward(const steering *s, int slot, vec2 way, double arm,
                                     double least, link_set allowed) {
    const world *w = s->world;
    place here = w->bodies.items[slot].position;
    const passage *best = NULL;
    ARRAY_EACH (const passage, each, &links_refresh(w)->passages) {
        if (place_distance_squared(each->from, here) > arm * arm || !(each->bit & allowed))
            continue;
        vec2 bearing = vec2_unit(place_sub(each->to, each->from));
        double fit = bearing.x == 0 && bearing.y == 0 ? 0 : vec2_dot(bearing, way);
        fit -= place_distance(each->from, here) / arm / 4;
        if (fit <= least || (w->agents.items[slot].hands_full && !kind_of(w, each->kind)->walked) ||
            !has_room(s, each) || !space_can_slide(w, here, each->from, bulk_round(0)))
            continue;
        least = fit;
        best = each;
    }
    return best;
}

static bool is_free_to_cross(const body *b) {
    return b->alive && b->kind == BODY_MOBILE && !b->towed;
}

static void enter(steering *s, int slot, const passage *way) {
    if (!crossing_in(s, slot)->kind) array_push(s->world->memory, &s->at_links, slot);
    step_on(s, slot, way->kind, way->from, way->to);
    path_reconsider(s, slot);
}

static const passage *passage_ahead(const steering *s, agent_id id, double arm, link_set kinds) {
    const body *b = world_body(s->world, id);
    if (!s->world->storeys || !is_free_to_cross(b) || !(arm > 0)) return NULL;
    vec2 drive = s->travellers.items[slot_of(id)].drive;
    vec2 ahead = drive.x != 0 || drive.y != 0 ? vec2_unit(drive) : vec2_from_angle(b->facing);
    return passage_toward(s, slot_of(id), ahead, arm, -1, kinds);
}

const passage *crossings_in_reach(const steering *s, agent_id id, double arm) {
    return passage_ahead(s, id, arm, bulk_in(s, slot_of(id)).links);
}

name crossings_use(steering *s, agent_id id, double arm) {
    if (s->world->storeys) access_review(s, id);
    const passage *way = crossings_in_reach(s, id, arm);
    const passage *locked = way ? NULL : passage_ahead(s, id, arm, LOCKED_LINKS);
    if (way) enter(s, slot_of(id), way);
    if (locked) access_refuse_link(s, id, locked);
    return way ? way->kind : NULL;
}

/* The game itself takes a hosted body wherever it likes. */
static void walk_into_link(steering *s, int slot) {
    const double least_fit = 0.5;
    const body *b = &s->world->bodies.items[slot];
    vec2 drive = s->travellers.items[slot].drive;
    if (b->hosted || (drive.x == 0 && drive.y == 0)) return;
    link_set allowed = bulk_in(s, slot).links;
    const passage *way = passage_toward(s, slot, vec2_unit(drive), THRESHOLD + b->def->radius,
                                        least_fit, allowed | LOCKED_LINKS);
    if (!way || !kind_of(s->world, way->kind)->walked) return;
    if (way->bit & allowed)
        enter(s, slot, way);
    else if (world_turn_of(s->world, slot, REFUSAL_TICKS))
        access_refuse_link(s, s->world->agents.items[slot].id, way);
}

/* ---- On a link ---- */

void crossings_set_pace(steering *s, agent_id id, double speed) {
    if (crossings_of(s, id)) crossing_in(s, slot_of(id))->pace = speed;
}

/* It stays where it is. */
static void turn_back(steering *s, int slot) {
    const world *w = s->world;
    crossing *link = crossing_in(s, slot);
    *link = (crossing){link->kind,         link->to,
                       link->from,         .begun = true,
                       .pace = link->pace, .along = crossings_length(w, link) - link->along};
}

/* No faster than whoever is just ahead and going the same way. */
static double keep_behind(const steering *s, int slot, double speed) {
    const body *bodies = s->world->bodies.items;
    const crossing *own = crossing_in(s, slot);
    ARRAY_EACH (const int, other, &s->at_links) {
        const crossing *link = crossing_in(s, *other);
        double lead = link->along - own->along, theirs = vec2_length(bodies[*other].velocity);
        if (link->begun && goes_between(link, own->from, own->to) && lead > 0 && theirs > 0 &&
            lead < bodies[slot].def->radius + bodies[*other].def->radius + QUEUE_GAP)
            speed = min_of(speed, theirs);
    }
    return speed;
}

static const double LAST_STEP = 0.9; /* metres */

/* The speed that its orders ask of it on a walked link, which it may turn round on. */
static double walking_speed(steering *s, int slot) {
    traveller *t = &s->travellers.items[slot];
    const crossing *link = crossing_in(s, slot);
    place here = s->world->bodies.items[slot].position;
    bool two_way = !kind_of(s->world, link->kind)->one_way;
    if (t->driven) {
        double forward = vec2_dot(t->drive, bearing_of(link));
        double sideways = fabs(vec2_dot(t->drive, vec2_right(bearing_of(link))));
        double left = crossings_length(s->world, link) - link->along;
        /* One who turns aside on the first or the last step gets off there. */
        if (sideways > 2 * fabs(forward) && min_of(link->along, left) < LAST_STEP)
            forward = left < link->along ? sideways : -sideways;
        if (forward < 0 && two_way) turn_back(s, slot);
        return two_way ? fabs(forward) : max_of(forward, 0);
    }
    if (t->status != TRAVEL_GOING) return 0;
    if (is_on_link(t->goal.at, link->from, link->to)) {
        double ahead = place_distance(here, link->to) - place_distance(t->goal.at, link->to);
        if (fabs(ahead) <= max_of(t->goal.within, THRESHOLD / 2))
            return traveller_arrive(s, slot, false), 0;
        if (ahead < 0 && two_way) turn_back(s, slot);
        return t->goal.speed;
    }
    const waymark *next = t->need == NEED_PATH ? NULL : link_ahead(s, slot);
    if (next && two_way && next->link == link->kind && place_equal(next->at, link->from)) {
        turn_back(s, slot);
        journey_next_leg(s, slot);
    }
    return keep_behind(s, slot, t->goal.speed);
}

static double crossing_speed(steering *s, int slot) {
    const crossing *link = crossing_in(s, slot);
    if (kind_of(s->world, link->kind)->walked)
        return min_of(walking_speed(s, slot), link->pace < 0 ? INFINITY : link->pace);
    return link->pace < 0 ? max_of(s->travellers.items[slot].goal.speed, LEAST_PACE) : link->pace;
}

/* One goes down a ladder backward. */
static void face_along(steering *s, int slot, double speed) {
    traveller *t = &s->travellers.items[slot];
    const crossing *link = crossing_in(s, slot);
    const link_kind *kind = kind_of(s->world, link->kind);
    intent *wanted = &s->world->intents.items[slot];
    vec2 bearing = bearing_of(link);
    wanted->crouch = kind->crouch || (kind->walked && t->crouch);
    if ((bearing.x == 0 && bearing.y == 0) ||
        (!kind->hands && (t->face.kind != AIM_AHEAD || speed == 0)))
        return;
    bool backward = kind->steep && !kind->one_way && link->to.z < link->from.z;
    wanted->facing = t->heading = vec2_angle(vec2_scale(bearing, backward ? -1 : 1));
    if (t->look.kind == AIM_AHEAD) wanted->gaze = wanted->facing;
}

static void arrive(steering *s, int slot) {
    step_off(s, slot);
    path_resume(s, slot);
}

static void advance(steering *s, int slot) {
    world *w = s->world;
    body *b = &w->bodies.items[slot];
    crossing *link = crossing_in(s, slot);
    double speed = crossing_speed(s, slot), length = crossings_length(w, link);
    link->speed = speed;
    link->along = min_of(link->along + speed * TICK_SECONDS, length);
    place due = crossings_place(w, link);
    vec2 velocity =
        vec2_limit(vec2_scale(place_sub(due, b->position), 1 / TICK_SECONDS), 2 * speed);
    steering_overrule(s, w->agents.items[slot].id, velocity, HINDRANCE_LINK);
    face_along(s, slot, speed);
    b->position = link->along < length ? due : link->to;
    b->velocity = velocity;
    if (link->along >= length) arrive(s, slot);
}

/* ---- On a link, and moved by the game ---- */

/* It is at the far end or past it; or a little short, but clear of what it has crossed. */
static bool host_is_across(const world *w, const body *b, const crossing *link, double nearest) {
    const double at_end = 0.01;
    double length = crossings_length(w, link);
    if (fabs(b->position.z - link->to.z) > space_step(w)) return false;
    return nearest >= length - at_end || (link->along >= length && link->idle_ticks > 0 &&
                                          space_fits(w, b->position, bulk_round(b->def->radius)));
}

/* Whether the game has left it where it is for too long. A player may hang about as it likes. */
static bool host_has_stalled(steering *s, int slot) {
    crossing *link = crossing_in(s, slot);
    if (link->along > link->farthest || s->travellers.items[slot].driven) {
        link->farthest = link->along;
        link->idle_ticks = 0;
    } else if (link->speed > 0) {
        link->idle_ticks++;
    }
    return link->idle_ticks * TICK_SECONDS > kind_of(s->world, link->kind)->patience;
}

static void give_up(steering *s, int slot) {
    world *w = s->world;
    step_off(s, slot);
    world_glitch(w, GLITCH_STUCK, w->agents.items[slot].id);
    if (s->travellers.items[slot].status == TRAVEL_GOING)
        traveller_fail(s, slot, "blocked", w->bodies.items[slot].position);
}

/* The place where it is due moves on as for any body, but on a leash from where the game has it. */
static void follow_host(steering *s, int slot) {
    world *w = s->world;
    const body *b = &w->bodies.items[slot];
    crossing *link = crossing_in(s, slot);
    double nearest = nearest_along(w, link, b->position);
    link->along = min_of(
        clamp(link->along + link->speed * TICK_SECONDS, nearest - HOST_LEASH, nearest + HOST_LEASH),
        crossings_length(w, link));
    if (place_distance(place_at_metres(w, *link, nearest), b->position) > HOST_STRAYS) {
        fall_off(s, slot);
    } else if (host_is_across(w, b, link, nearest)) {
        arrive(s, slot);
        path_check_floor(s, slot);
    } else if (host_has_stalled(s, slot)) {
        give_up(s, slot);
    } else {
        double speed = crossing_speed(s, slot);
        link->speed = speed;
        agent_id id = w->agents.items[slot].id;
        place due = crossings_place(w, link);
        vec2 onward = vec2_scale(place_sub(crossings_next_place(s, id), due), 1 / TICK_SECONDS);
        steering_overrule(s, id, vec2_along(onward, place_sub(due, b->position), HOST_CATCH_UP),
                          HINDRANCE_LINK);
        face_along(s, slot, speed);
    }
}

/* ---- The system ---- */

static void list_those_at_links(steering *s) {
    s->at_links.count = 0;
    for (int slot = 0; slot < s->journeys.count; slot++)
        if (crossing_in(s, slot)->kind) array_push(s->world->memory, &s->at_links, slot);
}

static void step(void *self) {
    steering *s = self;
    const world *w = s->world;
    if (!w->storeys) return;
    list_those_at_links(s);
    EACH_SLOT (slot, w) {
        const body *b = &w->bodies.items[slot];
        if (b->kind == BODY_CROSSING)
            (!b->alive ? fall_off : b->hosted ? follow_host : advance)(s, slot);
        else if (is_free_to_cross(b) && !s->travellers.items[slot].driven)
            approach(s, slot);
        else
            *crossing_in(s, slot) = (crossing){0};
        if (is_free_to_cross(b) && s->travellers.items[slot].driven) walk_into_link(s, slot);
    }
    list_those_at_links(s);
}

static void agent_moved(void *self, agent_id id) {
    steering *s = self;
    if (slot_of(id) < s->journeys.count) step_off(s, slot_of(id));
}

/* Follows the agents' own, which make every body what its archetype says. */
static void adopt(void *self, const void *rules) {
    (void)rules;
    steering *s = self;
    list_those_at_links(s);
    ARRAY_EACH (const int, slot, &s->at_links)
        show_on_body(s->world, *slot, crossing_in(s, *slot));
}

static bool load(void *self, const reader *in, const value *saved) {
    const steering *s = self;
    ARRAY_EACH (const journey, each, &s->journeys)
        if (each->link.begun &&
            (!each->link.kind || !(crossings_length(s->world, &each->link) > 0)))
            return value_fail(saved, in->problem, "a body is on a link that leads nowhere");
    adopt(self, NULL);
    return true;
}

/* On a map that is laid out anew, a link may have moved or gone. */
static void level_changed(void *self, bool regridded) {
    steering *s = self;
    for (int slot = 0; regridded && slot < s->journeys.count; slot++)
        if (crossing_in(s, slot)->begun) fall_off(s, slot);
}

static void describe(void *self, agent_id id, writer *out) {
    const steering *s = self;
    const crossing *link = s->world->storeys ? crossing_in(s, slot_of(id)) : NULL;
    if (!link || !link->kind) return;
    write_string(out, link->begun ? "on" : "waiting_for", link->kind);
    if (link->begun) write_number(out, "progress", link->along / crossings_length(s->world, link));
}

static const char *const EVENTS[] = {"crossing", "crossed", NULL};

const system_type CROSSINGS_SYSTEM = {
    .name = "crossings",
    .step = step,
    .load = load,
    .describe = describe,
    .adopt = adopt,
    .agent_moved = agent_moved,
    .level_changed = level_changed,
    .events = EVENTS,
};
