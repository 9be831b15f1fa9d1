#include "movement/steering.h"

#include "movement/avoidance.h"
#include "movement/encounter.h"
#include "movement/game_paths.h"
#include "movement/path_following.h"
#include "movement/skirting.h"
#include "movement/steering_record.h"
#include "world/footing.h"

/* The share of a turn that a walker's heading takes up each tick. One that is held up in a crowd
 * shuffles this way and that without swinging its body after every step. */
static const double FREE_TURNING = 0.3, HELD_UP_TURNING = 0.04;
static const double UNNOTICED = 0.001; /* degrees */

/* A point nearer than this many metres gives no steady direction. */
static const double UNDERFOOT = 0.05;

/* A walker's step in this tick, while it is being worked out. */
typedef struct stride {
    int slot;
    bool first; /* it did not walk in the last tick */
    double free_speed, angle;
    vec2 direction;
} stride;

typedef struct stride_batch {
    int count;
    stride items[32];
} stride_batch;

static double aim_angle(const aim *toward, const body *b, double otherwise) {
    if (toward->kind == AIM_AHEAD) return otherwise;
    if (toward->kind == AIM_ANGLE) return angle_wrap(toward->angle);
    vec2 offset = vec2_sub(toward->point, place_xy(b->position));
    return vec2_dot(offset, offset) < UNDERFOOT * UNDERFOOT ? otherwise : vec2_angle(offset);
}

/* Sets the wanted facing and gaze, from the heading and the orders to face and to look. */
static void turning_aim(traveller *t, const body *b, bool moving, intent *wanted) {
    t->heading = aim_angle(&t->face, b, t->heading);
    wanted->gaze = aim_angle(&t->look, b, t->heading);
    /* The body comes all the way round, so that it need not shuffle again at the next glance. */
    if (!moving && t->face.kind == AIM_AHEAD && t->look.kind != AIM_AHEAD &&
        fabs(angle_between(t->heading, wanted->gaze)) > b->def->gaze_limit)
        t->heading = wanted->gaze;
    wanted->facing = t->heading;
}

/* Brings a walker's heading round to the direction it walks in, and returns the share of its speed
 * at which it should go meanwhile. `freedom` is the share that those around it allow. */
static double turning_walk(traveller *t, const body *b, const stride *next, double freedom) {
    if (t->face.kind != AIM_AHEAD || b->def->turn_rate <= 0) return 1;
    const steering_def *how = t->manners;
    double angle = next->angle, turn = angle_between(t->heading, angle);
    double share = HELD_UP_TURNING + (FREE_TURNING - HELD_UP_TURNING) * freedom * freedom;
    bool at_once = next->first || fabs(turn) > how->pivot_angle || fabs(turn) < UNNOTICED;
    t->heading = at_once ? angle : angle_wrap(t->heading + turn * share);
    double off = fabs(angle_between(b->facing, angle));
    return clamp((how->pivot_angle - off) / (how->pivot_angle - how->slow_angle), 0, 1);
}

/* ---- Steering ---- */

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

void traveller_fail(steering *s, int slot, const char *cause, place nearest) {
    world *w = s->world;
    s->travellers.items[slot].status = TRAVEL_FAILED;
    s->travellers.items[slot].coast_ticks = 0;
    world_post(w, (event){.kind = world_name(w, "path_failed"),
                          .detail = world_name(w, cause),
                          .agent = w->agents.items[slot].id,
                          .at = nearest});
}

void traveller_arrive(steering *s, int slot, bool coast) {
    world *w = s->world;
    traveller *t = &s->travellers.items[slot];
    t->status = TRAVEL_ARRIVED;
    t->settled = true;
    t->settled_for = place_xy(t->goal.at);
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
    if (t->path.radius != w->bodies.items[slot].def->radius) path_ask(s, slot, NEED_PATH);
    if (w->storeys) journey_pass_seam(s, slot);
    bool review = !t->under_way || world_turn_of(w, slot, REVIEW_TICKS);
    path_follow(s, slot, review);
    if (t->need != NEED_PATH && t->path.left <= arrival_distance(t)) {
        traveller_arrive(s, slot, t->goal.passing && t->under_way);
        return false;
    }
    if (s->obstacles.count > 0 && !skirting_steer(s, slot)) return false;
    if (review && is_walking(t) && !avoidance_review(s, slot)) {
        traveller_arrive(s, slot, false);
        return false;
    }
    return true;
}

/* The direction to walk in. It bends gradually, which rounds corners and smooths over reviews. */
static vec2 bend_course(traveller *t, const body *b, double speed, bool first) {
    if (speed == 0) return ZERO;
    vec2 wanted = vec2_scale(vec2_add(t->way, vec2_limit(t->dodge.swerve, speed)), 1 / speed);
    if (first) t->bearing = vec2_length(b->velocity) > SKID ? vec2_unit(b->velocity) : wanted;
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

static void walk(traveller *t, const body *b, const stride *next, intent *wanted) {
    double speed = min_of(next->free_speed, t->dodge.fastest);
    if (next->free_speed > 0) speed *= turning_walk(t, b, next, speed / next->free_speed);
    turning_aim(t, b, next->free_speed > 0, wanted);
    speed = max_of(speed_in_turn(b, next->direction, speed), t->dodge.slowest);
    wanted->velocity = vec2_scale(next->direction, speed);
}

/* A stride is one long chain of roots and divisions. Taken a stage at a time, several walkers'
 * chains overlap in the CPU. No agent's steering reads what this writes of another. */
static void take_strides(steering *s, stride_batch *batch) {
    const world *w = s->world;
    ARRAY_EACH (stride, each, batch) {
        traveller *t = &s->travellers.items[each->slot];
        each->free_speed = vec2_length(t->way);
        each->direction =
            bend_course(t, &w->bodies.items[each->slot], each->free_speed, each->first);
    }
    ARRAY_EACH (stride, each, batch)
        each->angle = vec2_angle(each->direction);
    ARRAY_EACH (const stride, each, batch)
        walk(&s->travellers.items[each->slot], &w->bodies.items[each->slot], each,
             &w->intents.items[each->slot]);
    batch->count = 0;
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

static void steer(steering *s, int slot, stride_batch *walkers) {
    const world *w = s->world;
    traveller *t = &s->travellers.items[slot];
    const body *b = &w->bodies.items[slot];
    intent *wanted = &w->intents.items[slot];
    if (!b->alive) steering_reset(s, w->agents.items[slot].id);
    if (t->status == TRAVEL_GOING && b->def->kind != BODY_MOBILE)
        traveller_fail(s, slot, "immobile", b->position);
    wanted->crouch = t->crouch;
    t->overruled = HINDRANCE_NONE;
    if (w->storeys && (b->kind == BODY_CROSSING || s->journeys.items[slot].link.held)) {
        if (t->status != TRAVEL_GOING) forget_journey(t);
        stand(t, b, wanted);
        steering_overrule(s, w->agents.items[slot].id, wanted->velocity, HINDRANCE_LINK_TAKEN);
        t->way = ZERO;
        t->under_way = false;
        return;
    }
    if (t->status == TRAVEL_GOING && has_path(t) && keep_walking(s, slot)) {
        walkers->items[walkers->count++] = (stride){slot, .first = !t->under_way};
        t->under_way = true;
        t->settled = false;
        t->coast_ticks = 0;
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
    stride_batch walkers = {0};
    EACH_SLOT (slot, s->world) {
        int soon = world_slot_ahead(s->world, slot);
        if (world_turn_of(s->world, soon, REVIEW_TICKS))
            prefetch(s->travellers.items[soon].path.points.items);
        steer(s, slot, &walkers);
        if (walkers.count == COUNT_OF(walkers.items)) take_strides(s, &walkers);
    }
    take_strides(s, &walkers);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    steering *s = self;
    array_extend(s->world->memory, &s->travellers, s->world->agents.count);
    if (s->world->storeys) array_extend(s->world->memory, &s->journeys, s->world->agents.count);
    steering_bind(s, slot_of(id));
    s->travellers.items[slot_of(id)].heading = world_body(s->world, id)->facing;
}

static void agent_moved(void *self, agent_id id) {
    steering *s = self;
    traveller *t = &s->travellers.items[slot_of(id)];
    forget_journey(t);
    t->heading = world_body(s->world, id)->facing;
    t->settled = false;
    t->coast_ticks = 0;
    if (t->status == TRAVEL_GOING) path_ask(s, slot_of(id), NEED_PATH);
}

static void agent_removed(void *self, agent_id id) {
    steering *s = self;
    traveller *t = &s->travellers.items[slot_of(id)];
    array_free(s->world->memory, &t->path.points);
    *t = (traveller){0};
    if (slot_of(id) >= s->journeys.count) return;
    array_free(s->world->memory, &s->journeys.items[slot_of(id)].onward);
    s->journeys.items[slot_of(id)] = (journey){0};
}

static void cell_changed(void *self, cell at) {
    steering *s = self;
    s->requests.begun.over.net = NULL;
    EACH_SLOT (slot, s->world)
        path_check_cell(s, slot, at);
}

static void level_changed(void *self, bool regridded) {
    steering *s = self;
    if (!regridded) return;
    s->requests.begun.over.net = NULL;
    if (s->world->storeys) array_extend(s->world->memory, &s->journeys, s->world->agents.count);
    ARRAY_EACH (journey, each, &s->journeys)
        each->storey = each->onward.count = 0;
    EACH_SLOT (slot, s->world)
        if (s->travellers.items[slot].status == TRAVEL_GOING || s->journeys.count > 0)
            agent_moved(s, s->world->agents.items[slot].id);
}

static bool set_obstacle(void *self, const reader *in, const value *arguments) {
    return obstacles_set(&((steering *)self)->obstacles, in, arguments);
}

static bool remove_obstacle(void *self, const reader *in, const value *arguments) {
    return obstacles_remove(&((steering *)self)->obstacles, in, arguments);
}

static const command_type COMMANDS[] = {
    {"obstacle", set_obstacle}, {"remove_obstacle", remove_obstacle}, {NULL, NULL}};
static const char *const ARCHETYPE_KEYS[] = {"steering", NULL};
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
    .compile = steering_compile,
    .adopt = steering_adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .agent_added = agent_added,
    .agent_moved = agent_moved,
    .agent_removed = agent_removed,
    .skill_ended = skill_ended,
    .cell_changed = cell_changed,
    .level_changed = level_changed,
    .commands = COMMANDS,
    .events = EVENTS,
};

/* ---- Orders ---- */

const char *const TRAVEL_WORDS[] = {"none", "going", "arrived", "failed", NULL};
const char *const HINDRANCE_WORDS[] = {"none", "player",     "hazard_ahead", "in_hazard",
                                       "link", "link_taken", "obstacle",     NULL};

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

bool steering_go(steering *s, agent_id id, destination goal, place *nearest) {
    world *w = s->world;
    const body *b = world_body(w, id);
    traveller *t = traveller_of(s, id);
    goal.at = place_at(bounded(place_xy(goal.at)), clamp(goal.at.z, -FARTHEST, FARTHEST));
    goal.speed = clamp(goal.speed, 0, FASTEST_ORDER);
    goal.within = clamp(goal.within, 0, FARTHEST);
    *nearest = b->position;
    if (!b->alive || b->def->kind != BODY_MOBILE) return false;
    place asked = goal.at;
    bool reachable = path_reachable(s, id, &goal.at, &w->work);
    *nearest = goal.at;
    if (!reachable) {
        if (game_paths_ask(s, slot_of(id), asked) != GAME_HAS_PATH) return false;
        *nearest = goal.at = asked;
    }

    /* A path outlives its order until the next step, so stopping and going again keeps it. */
    bool same = goal.at.x == t->goal.at.x && goal.at.y == t->goal.at.y && has_path(t) &&
                (!w->storeys || goal.at.z == t->goal.at.z);
    t->goal = goal;
    t->status = TRAVEL_GOING;
    t->driven = t->path_given = false;
    if (!same)
        path_retarget(s, slot_of(id));
    else if (t->need != NEED_NOTHING)
        path_requests_add(s, slot_of(id));
    return true;
}

bool steering_follow(steering *s, agent_id id, destination goal, const itinerary *path) {
    const body *b = world_body(s->world, id);
    traveller *t = traveller_of(s, id);
    if (!b->alive || b->def->kind != BODY_MOBILE) return false;
    t->goal = goal;
    t->status = TRAVEL_GOING;
    t->driven = false;
    t->path_given = true;
    steering_divert(s, id, path);
    return true;
}

void steering_divert(steering *s, agent_id id, const itinerary *path) {
    journey_take(s, slot_of(id), path);
}

place steering_origin(const steering *s, agent_id id) {
    const body *b = world_body(s->world, id);
    if (b->kind == BODY_CROSSING) return s->journeys.items[slot_of(id)].link.to;
    return b->hosted && s->world->storeys ? space_support(s->world, b->position) : b->position;
}

void steering_overrule(steering *s, agent_id id, vec2 velocity, hindrance why) {
    traveller *t = traveller_of(s, id);
    s->world->intents.items[slot_of(id)].velocity = t->way = velocity;
    t->best_gained = t->gained;
    t->stalled_ticks = 0;
    t->overruled = why;
}

hindrance steering_hindrance(const steering *s, agent_id id) {
    return traveller_of(s, id)->overruled;
}

bool steering_is_driven(const steering *s, agent_id id) {
    return traveller_of(s, id)->driven;
}

const itinerary *steering_corners(steering *s, agent_id id) {
    s->corners.count = 0;
    path_corners(s, slot_of(id), &s->corners);
    return &s->corners;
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
