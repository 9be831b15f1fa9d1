/* The orders of world/steering.h. They take note of what is wanted; the step carries it out. */
#include "world/path_following.h"

const char *const TRAVEL_WORDS[] = {"none", "going", "arrived", "failed", NULL};

/* Beyond any map, but safe to square and to save. */
static const double FARTHEST = 1e9;

static traveller *traveller_of(const steering *s, agent_id id) {
    return &s->travellers.items[slot_of(id)];
}

/* NaN becomes the low end. */
static vec2 bounded(vec2 v) {
    return (vec2){clamp(v.x, -FARTHEST, FARTHEST), clamp(v.y, -FARTHEST, FARTHEST)};
}

static aim bounded_aim(aim toward) {
    return (aim){toward.kind, clamp(toward.angle, -FARTHEST, FARTHEST), bounded(toward.point)};
}

bool steering_go(steering *s, agent_id id, destination goal, vec2 *nearest) {
    world *w = s->world;
    const body *b = world_body(w, id);
    traveller *t = traveller_of(s, id);
    goal.at = bounded(goal.at);
    goal.speed = clamp(goal.speed, 0, FASTEST_ORDER);
    goal.within = clamp(goal.within, 0, FARTHEST);
    *nearest = b->position;
    if (!b->alive || b->kind != BODY_MOBILE) return false;
    bool reachable = path_reachable(w->grid, b, &goal.at, &w->work);
    *nearest = goal.at;
    if (!reachable) return false;

    /* A path outlives its order until the next step, so stopping and going again keeps it. */
    bool same = goal.at.x == t->goal.at.x && goal.at.y == t->goal.at.y && has_path(t);
    t->goal = goal;
    t->status = TRAVEL_GOING;
    t->driven = t->path_given = false;
    if (!same)
        path_retarget(s, slot_of(id));
    else if (t->need != NEED_NOTHING)
        path_requests_add(s, slot_of(id));
    return true;
}

bool steering_follow(steering *s, agent_id id, destination goal, const polyline *path) {
    const body *b = world_body(s->world, id);
    traveller *t = traveller_of(s, id);
    if (!b->alive || b->kind != BODY_MOBILE) return false;
    t->goal = goal;
    t->status = TRAVEL_GOING;
    t->driven = false;
    t->path_given = true;
    path_take(s, slot_of(id), path->items, path->count);
    return true;
}

const vec2 *steering_corners(const steering *s, agent_id id, int *count) {
    const traveller *t = traveller_of(s, id);
    *count = t->status == TRAVEL_GOING && has_path(t) ? t->path.points.count - t->path.next : 0;
    return *count > 0 ? t->path.points.items + t->path.next : NULL;
}

void steering_drive(steering *s, agent_id id, vec2 velocity) {
    traveller *t = traveller_of(s, id);
    t->status = TRAVEL_NONE;
    t->driven = true;
    t->drive = vec2_limit(bounded(velocity), FASTEST_ORDER);
}

void steering_stop(steering *s, agent_id id) {
    traveller *t = traveller_of(s, id);
    t->status = TRAVEL_NONE;
    t->drive = (vec2){0, 0};
    t->coast_ticks = 0;
}

void steering_face(steering *s, agent_id id, aim toward) {
    traveller_of(s, id)->face = bounded_aim(toward);
}

void steering_look(steering *s, agent_id id, aim toward) {
    traveller_of(s, id)->look = bounded_aim(toward);
}

void steering_crouch(steering *s, agent_id id, bool crouch) {
    traveller_of(s, id)->crouch = crouch;
}

void steering_reset(steering *s, agent_id id) {
    traveller *t = traveller_of(s, id);
    steering_stop(s, id);
    t->driven = t->crouch = false;
    t->face = t->look = (aim){.kind = AIM_AHEAD};
    t->heading = world_body(s->world, id)->facing;
}

travel_status steering_status(const steering *s, agent_id id) {
    return traveller_of(s, id)->status;
}

double steering_gained(const steering *s, agent_id id) {
    return traveller_of(s, id)->gained;
}
