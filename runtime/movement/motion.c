#include "movement/motion.h"

#include "grid/clearance.h"
#include "movement/contact.h"
#include "movement/crossings.h"
#include "movement/encounter.h"
#include "movement/path_following.h"
#include "world/agents.h"
#include "world/footing.h"

/* A wanted gaze this many degrees round is as good as straight behind. */
static const double BEHIND = 160;

/* Where a body was left by the last step. While it is still there, and no cell has changed, it
 * need not be checked against the walls. This is only a cache. */
typedef struct placing {
    vec2 position;
    double radius; /* 0 if nothing is known */
    bool trapped;  /* it fits nowhere on the map */
} placing;

struct motion {
    world *world;
    steering *steering;
    ARRAY(placing) placings; /* by slot */
    ARRAY(vec2) pushes;      /* in this step, for each of proximity_crowded() */
};

motion *motion_create(world *w, steering *s) {
    motion *m = NEW(w->memory, motion);
    m->world = w;
    m->steering = s;
    return m;
}

/* ---- Turning ---- */

static double turned(double from, double to, double most) {
    double turn = angle_between(from, to);
    return angle_wrap(fabs(turn) <= most ? to : from + clamp(turn, -most, most));
}

/* The head turns relative to the body, so it never swings through the back of the neck; and it
 * can always keep up with the body's own turn. */
static void turn(body *b, const intent *wanted) {
    if (b->facing == wanted->facing && b->gaze == wanted->gaze && b->gaze == b->facing) return;
    const body_def *def = b->def;
    double before = b->facing;
    b->facing = turned(b->facing, wanted->facing, def->turn_rate * TICK_SECONDS);
    double most = def->gaze_rate * TICK_SECONDS;
    if (b->facing != before) most = max_of(most, fabs(angle_between(before, b->facing)));
    if (def->gaze_limit >= 180) {
        b->gaze = turned(b->gaze, wanted->gaze, most);
        return;
    }
    double now = angle_between(b->facing, b->gaze), goal = angle_between(b->facing, wanted->gaze);
    if (fabs(goal) > max_of(BEHIND, def->gaze_limit) && goal * now < 0) goal = -goal;
    double next = clamp(clamp(goal, now - most, now + most), -def->gaze_limit, def->gaze_limit);
    bool reached = next == goal && fabs(goal) <= BEHIND;
    b->gaze = angle_wrap(reached ? wanted->gaze : b->facing + next);
}

/* Whatever the game has left to Skulk. */
static void turn_hosted(body *b, intent wanted) {
    double gaze = b->gaze;
    if (b->host_faces) wanted.facing = b->facing;
    if (b->alive) turn(b, &wanted);
    if (b->host_gazes) b->gaze = gaze;
}

/* ---- Moving ---- */

static void step_out_of_walls(motion *m, int slot) {
    body *b = &m->world->bodies.items[slot];
    placing *last = &m->placings.items[slot];
    /* The doors that are barred to it may have changed, or its storey, with no cell changing. */
    if (last->radius == b->def->radius && last->position.x == b->position.x &&
        last->position.y == b->position.y && !m->world->agents.items[slot].barred &&
        !m->world->storeys)
        return;
    int64_t work = 0;
    last->radius = b->def->radius;
    last->trapped =
        !space_nearest_fit(m->world, b->position, bulk_in(m->steering, slot), &b->position, &work);
    last->position = place_xy(b->position);
}

static void accelerate(motion *m, int slot) {
    body *b = &m->world->bodies.items[slot];
    vec2 wanted = m->world->intents.items[slot].velocity, change = vec2_sub(wanted, b->velocity);
    double most = b->def->acceleration * TICK_SECONDS;
    b->velocity = vec2_dot(change, change) <= most * most
                      ? wanted
                      : vec2_along(b->velocity, change, most / vec2_length(change));
    if (is_driven(&m->steering->travellers.items[slot]))
        b->velocity = contact_block(m->steering, slot, b->velocity);
}

/* Being pushed is no part of a body's velocity, but a wall takes from it what runs into the wall.
 */
static void move(motion *m, int slot, vec2 push) {
    body *b = &m->world->bodies.items[slot];
    placing *last = &m->placings.items[slot];
    vec2 step = vec2_along(push, b->velocity, TICK_SECONDS);
    if (last->trapped) b->velocity = (vec2){0, 0};
    const obstacle_list *obstacles = &m->steering->obstacles;
    bool still = step.x == 0 && step.y == 0;
    if (last->trapped || (still && obstacles->count == 0)) return;
    place from = b->position, wanted = place_add(from, step);
    bulk size = bulk_in(m->steering, slot);
    if (!still) b->position = space_slide(m->world, from, wanted, size);
    if (obstacles->count > 0)
        b->position = obstacles_deflect(obstacles, m->world, (span){from, b->position}, size);
    last->position = place_xy(b->position);
    if (b->position.x == wanted.x && b->position.y == wanted.y) return;
    vec2 normal = vec2_unit(place_sub(b->position, wanted));
    b->velocity = vec2_along(b->velocity, normal, max_of(-vec2_dot(b->velocity, normal), 0));
}

static bool is_mobile(const body *b) {
    return b->alive && b->kind == BODY_MOBILE && !b->hosted;
}

/* Every push and velocity is settled before any body moves, so none sees another half way. */
static void step(void *self) {
    motion *m = self;
    world *w = m->world;
    body *bodies = w->bodies.items;
    array_extend(w->memory, &m->placings, w->bodies.count);
    for (int slot = 0; slot < w->bodies.count; slot++)
        if (is_mobile(&bodies[slot])) step_out_of_walls(m, slot);

    proximity_refresh(m->steering->proximity);
    int count;
    const int *crowded = proximity_crowded(m->steering->proximity, &count);
    m->pushes.count = 0;
    array_extend(w->memory, &m->pushes, count);
    for (int i = 0; i < count; i++)
        if (is_mobile(&bodies[crowded[i]]))
            m->pushes.items[i] = contact_push(m->steering, crowded[i]);
    for (int slot = 0; slot < w->bodies.count; slot++)
        if (is_mobile(&bodies[slot])) accelerate(m, slot);

    for (int slot = 0, next = 0; slot < w->bodies.count; slot++) {
        body *b = &bodies[slot];
        vec2 push = next < count && crowded[next] == slot ? m->pushes.items[next++] : (vec2){0, 0};
        if (b->hosted) {
            turn_hosted(b, w->intents.items[slot]);
            continue;
        }
        if (is_mobile(b))
            move(m, slot, push);
        else if (b->kind != BODY_CROSSING)
            b->velocity = (vec2){0, 0};
        if (!b->alive) continue;
        turn(b, &w->intents.items[slot]);
        b->crouching = w->intents.items[slot].crouch;
    }
    w->indexed = false;
    overlaps_update(&m->steering->overlaps, w, m->steering->proximity);
}

static void save(void *self, writer *out) {
    const motion *m = self;
    record_write(out, "overlaps", OVERLAPS_FIELDS, &m->steering->overlaps);
}

static bool load(void *self, const reader *in, const value *saved) {
    motion *m = self;
    return record_read(in, value_get(saved, "overlaps"), OVERLAPS_FIELDS, &m->steering->overlaps);
}

static void cell_changed(void *self, cell at) {
    (void)at;
    motion *m = self;
    m->placings.count = 0;
}

/* It may be on another floor, at the same x and y. */
static void agent_moved(void *self, agent_id id) {
    motion *m = self;
    if (slot_of(id) < m->placings.count) m->placings.items[slot_of(id)].radius = 0;
}

static void level_changed(void *self, bool regridded) {
    if (regridded) cell_changed(self, (cell){0, 0});
}

typedef struct pose {
    place at;
    vec2 velocity;
    double facing, gaze;
    bool crouching;
} pose;

static const field POSE_FIELDS[] = {
    POSITION_FIELDS(pose),
    FIELD(pose, facing, FIELD_NUMBER, .fallback = NAN),
    FIELD(pose, gaze, FIELD_NUMBER, .fallback = NAN),
    FIELD_AS("velocity_x", pose, velocity.x, FIELD_NUMBER, .min = -FASTEST_ORDER,
             .max = FASTEST_ORDER),
    FIELD_AS("velocity_y", pose, velocity.y, FIELD_NUMBER, .min = -FASTEST_ORDER,
             .max = FASTEST_ORDER),
    FIELD(pose, crouching, FIELD_BOOL),
    END_OF_FIELDS,
};

/* A game that knows nothing of height gives a z of 0, whatever the ground does. */
static place above_ground(const motion *m, agent_id id, place at) {
    const world *w = m->world;
    if (!space_buried(w, at)) return at;
    const crossing *link = crossings_of(m->steering, id);
    if (link) return place_at(place_xy(at), max_of(at.z, min_of(link->from.z, link->to.z)));
    return space_solid(w, at) ? at : space_floor(w, at);
}

/* Skulk's own bodies do not hang in the air. */
static void take_back(motion *m, agent_id id) {
    world *w = m->world;
    body *b = world_body(w, id);
    if (!w->storeys || !b->hosted || b->kind != BODY_MOBILE) return;
    b->position = space_support(w, b->position);
    w->indexed = false;
    agent_moved(m, id);
}

/* With no `pose`, the body is Skulk's again. */
static bool pose_command(void *self, const reader *in, const value *arguments) {
    motion *m = self;
    world *w = m->world;
    const value *given = value_get(arguments, "pose");
    agent_id id;
    pose p;
    if (!agents_read(w, in, arguments, "agent", true, &id) ||
        (given && (!record_read(in, given, POSE_FIELDS, &p) ||
                   !world_check_point(w, p.at, arguments, in->problem))))
        return false;
    body *b = world_body(w, id);
    if (!given) take_back(m, id);
    b->hosted = given != NULL;
    b->host_faces = given && !isnan(p.facing);
    b->host_gazes = given && !isnan(p.gaze);
    if (!given) return true;
    b->position = above_ground(m, id, p.at);
    b->velocity = p.velocity;
    b->crouching = p.crouching;
    if (b->host_faces) b->facing = angle_wrap(p.facing);
    if (b->host_gazes) b->gaze = angle_wrap(p.gaze);
    w->indexed = false;
    if (w->storeys) path_check_floor(m->steering, slot_of(id));
    return true;
}

static const command_type COMMANDS[] = {{"pose", pose_command}, {NULL, NULL}};

static const char *const EVENTS[] = {"animation_finished", NULL};

const system_type MOTION_SYSTEM = {
    .name = "motion",
    .step = step,
    .save = save,
    .load = load,
    .commands = COMMANDS,
    .events = EVENTS,
    .agent_moved = agent_moved,
    .cell_changed = cell_changed,
    .level_changed = level_changed,
};
