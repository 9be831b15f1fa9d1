#include "world/steering.h"

#include "world/avoidance.h"
#include "world/encounter.h"
#include "world/path_following.h"
#include "world/steering_record.h"
#include "world/turning.h"

/* After passing a goal, a body keeps its way for long enough to be given the next. */
enum { COAST_TICKS = 9 };

/* The share of a change of direction that is taken up each tick, for each metre a second; and the
 * metres from the goal within which it is more. */
static const double BENDING = 0.1, LAST_STEPS = 0.6;

/* Sliding sideways at this many metres a second, a walker has no grip to spare for speeding up. */
static const double SKID = 1;

/* A driven body that moves slower than this, in metres a second, is standing. */
static const double STILL = 0.1;

static const vec2 ZERO = {0, 0};

steering *steering_create(world *w) {
    steering *s = NEW(w->memory, steering);
    s->world = w;
    s->requests.search = path_search_create(w->memory);
    s->proximity = proximity_create(w);
    s->arrived = world_name(w, "arrived");
    return s;
}

/* ---- The end of a journey ---- */

void traveller_fail(steering *s, int slot, const char *cause, vec2 nearest) {
    world *w = s->world;
    s->travellers.items[slot].status = TRAVEL_FAILED;
    s->travellers.items[slot].coast_ticks = 0;
    world_post(w, (event){.kind = world_name(w, "path_failed"),
                          .detail = world_name(w, cause),
                          .agent = w->agents.items[slot].id,
                          .at = nearest});
}

static void arrive(steering *s, int slot, bool coast) {
    world *w = s->world;
    traveller *t = &s->travellers.items[slot];
    t->status = TRAVEL_ARRIVED;
    t->settled = true;
    t->settled_for = t->goal.at;
    t->coast_ticks = coast ? COAST_TICKS : 0;
    world_post(w, (event){.kind = s->arrived,
                          .agent = w->agents.items[slot].id,
                          .at = w->bodies.items[slot].position});
}

static void forget_journey(traveller *t) {
    t->path.points.count = 0;
    t->need = NEED_NOTHING;
    t->under_way = false;
    t->dodge = (manoeuvre){0};
    t->best_gained = t->gained;
    t->stalled_ticks = 0;
}

/* ---- One tick for one agent ---- */

/* Follows the path and looks out for others. False once there is no more walking to do. */
static bool keep_walking(steering *s, int slot) {
    const world *w = s->world;
    traveller *t = &s->travellers.items[slot];
    if (t->path.radius != w->bodies.items[slot].def->radius) {
        t->need = NEED_PATH;
        path_requests_add(s, slot);
    }
    bool review = !t->under_way || world_turn_of(w, slot, REVIEW_TICKS);
    path_follow(s, slot, review);
    if (t->need != NEED_PATH && t->path.left <= arrival_distance(t)) {
        arrive(s, slot, t->goal.passing && t->under_way);
        return false;
    }
    if (review && is_walking(t) && !avoidance_review(s, slot)) {
        arrive(s, slot, false);
        return false;
    }
    return true;
}

/* The direction to walk in. It bends gradually, which rounds corners and smooths over reviews. */
static vec2 bend_course(traveller *t, const body *b, double speed) {
    if (speed == 0) return ZERO;
    vec2 wanted = vec2_scale(vec2_add(t->way, vec2_limit(t->dodge.swerve, speed)), 1 / speed);
    if (!t->under_way)
        t->bearing = vec2_length(b->velocity) > SKID ? vec2_unit(b->velocity) : wanted;
    /* The last steps go straight at the goal, or they might circle it. */
    double share = clamp(max_of(speed, 1) * BENDING, LAST_STEPS - t->path.left, 1);
    vec2 change = vec2_sub(wanted, t->bearing);
    /* Left to fade for ever, a difference would reach the numbers that CPUs are slow with. */
    t->bearing = vec2_dot(change, change) < 1e-8 ? wanted : vec2_along(t->bearing, change, share);
    return vec2_unit(t->bearing);
}

/* Acceleration goes first to coming round, or a runner would swing wide of every corner. */
static double speed_in_turn(const body *b, vec2 direction, double speed) {
    double forward = max_of(vec2_dot(b->velocity, direction), 0);
    double grip = max_of(1 - fabs(vec2_cross(b->velocity, direction)) / SKID, 0);
    return min_of(speed, forward + (speed - forward) * grip);
}

static void walk(traveller *t, const body *b, intent *wanted) {
    double free_speed = vec2_length(t->way), speed = min_of(free_speed, t->dodge.fastest);
    vec2 direction = bend_course(t, b, free_speed);
    if (free_speed > 0) speed *= turning_walk(t, b, direction, speed / free_speed);
    turning_aim(t, b, free_speed > 0, wanted);
    speed = max_of(speed_in_turn(b, direction, speed), t->dodge.slowest);
    wanted->velocity = vec2_scale(direction, speed);
    t->under_way = true;
    t->settled = false;
    t->coast_ticks = 0;
}

static void drive(traveller *t, const body *b, intent *wanted) {
    t->settled = false;
    t->way = vec2_dot(b->velocity, b->velocity) > STILL * STILL ? b->velocity : ZERO;
    wanted->velocity = t->drive;
    bool moving = t->drive.x != 0 || t->drive.y != 0;
    if (moving && t->face.kind == AIM_AHEAD) t->heading = vec2_angle(t->drive);
    turning_aim(t, b, moving, wanted);
}

static void stand(traveller *t, const body *b, intent *wanted) {
    wanted->velocity = t->way = t->coast_ticks > 0 ? b->velocity : ZERO;
    if (t->coast_ticks > 0) t->coast_ticks--;
    if (t->dodge.aside_ticks > 0) {
        t->dodge.aside_ticks--;
        wanted->velocity = t->dodge.aside;
    }
    turning_aim(t, b, false, wanted);
}

static void steer(steering *s, int slot) {
    const world *w = s->world;
    traveller *t = &s->travellers.items[slot];
    const body *b = &w->bodies.items[slot];
    intent *wanted = &w->intents.items[slot];
    if (!b->alive) steering_reset(s, w->agents.items[slot].id);
    if (b->kind != BODY_MOBILE && t->status == TRAVEL_GOING)
        traveller_fail(s, slot, "immobile", b->position);
    wanted->crouch = t->crouch;
    if (t->status == TRAVEL_GOING && has_path(t) && keep_walking(s, slot)) {
        walk(t, b, wanted);
        return;
    }
    if (t->status != TRAVEL_GOING && (has_path(t) || t->need != NEED_NOTHING)) forget_journey(t);
    if (t->driven)
        drive(t, b, wanted);
    else
        stand(t, b, wanted);
}

/* ---- The system ---- */

static void step(void *self) {
    steering *s = self;
    proximity_refresh(s->proximity);
    path_requests_serve(s);
    EACH_SLOT (slot, s->world) {
        int soon = world_slot_ahead(s->world, slot);
        if (world_turn_of(s->world, soon, REVIEW_TICKS))
            prefetch(s->travellers.items[soon].path.points.items);
        steer(s, slot);
    }
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    steering *s = self;
    array_extend(s->world->memory, &s->travellers, s->world->agents.count);
    s->travellers.items[slot_of(id)].heading = world_body(s->world, id)->facing;
}

static void agent_moved(void *self, agent_id id) {
    steering *s = self;
    traveller *t = &s->travellers.items[slot_of(id)];
    forget_journey(t);
    t->heading = world_body(s->world, id)->facing;
    t->settled = false;
    t->coast_ticks = 0;
    if (t->status != TRAVEL_GOING) return;
    t->need = NEED_PATH;
    path_requests_add(s, slot_of(id));
}

static void agent_removed(void *self, agent_id id) {
    steering *s = self;
    traveller *t = &s->travellers.items[slot_of(id)];
    array_free(s->world->memory, &t->path.points);
    *t = (traveller){0};
}

static void cell_changed(void *self, cell at) {
    steering *s = self;
    s->requests.begun.layer = NULL;
    if (!grid_solid(s->world->grid, at)) return;
    EACH_SLOT (slot, s->world)
        path_check_cell(s, slot, at);
}

static void level_changed(void *self, bool regridded) {
    steering *s = self;
    if (!regridded) return;
    s->requests.begun.layer = NULL;
    EACH_SLOT (slot, s->world)
        if (s->travellers.items[slot].status == TRAVEL_GOING)
            agent_moved(s, s->world->agents.items[slot].id);
}

static const char *const EVENTS[] = {"arrived", "path_failed", NULL};

static void skill_ended(void *self, agent_id id) {
    steering_reset(self, id);
}

const system_type STEERING_SYSTEM = {
    .name = "steering",
    .step = step,
    .save = steering_save,
    .load = steering_load,
    .describe = steering_describe,
    .draw = steering_draw,
    .agent_added = agent_added,
    .agent_moved = agent_moved,
    .agent_removed = agent_removed,
    .skill_ended = skill_ended,
    .cell_changed = cell_changed,
    .level_changed = level_changed,
    .events = EVENTS,
};
