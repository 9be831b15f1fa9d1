#include "combat/grapples.h"

#include "world/agents.h"

/* A towed body makes up this share of the way to its place each second. It comes round its holder
 * by aiming at most these degrees ahead, and is kept these metres clear. */
static const double PULL = 6, LEAD = 45, CLEARANCE = 0.1;

#define GRIP_FIELDS_OF(type, within)                                                               \
    FIELD_AS("speed", type, within speed, FIELD_NUMBER, .min = 0, .max = 100),                     \
        FIELD_AS("distance", type, within distance, FIELD_NUMBER, .min = 0, .max = 10),            \
        FIELD_AS("bearing", type, within bearing, FIELD_NUMBER, .min = -180, .max = 180),          \
        FIELD_AS("turn", type, within turn, FIELD_NUMBER, .min = -180, .max = 180),                \
        FIELD_AS("slack", type, within slack, FIELD_NUMBER, .min = 0.1, .max = 100,                \
                 .fallback = 2),                                                                   \
        FIELD_AS("crouch", type, within crouch, FIELD_BOOL)

const field GRIP_FIELDS[] = {GRIP_FIELDS_OF(grip, ), END_OF_FIELDS};

typedef struct grapple {
    agent_id holder, victim;
    grip how;
} grapple;

struct grapples {
    world *world;
    ARRAY(grapple) present;
    ARRAY(bool) involved; /* by slot, which spares most agents a search */
};

grapples *grapples_create(world *w) {
    grapples *all = NEW(w->memory, grapples);
    all->world = w;
    return all;
}

static void involve(grapples *all, const grapple *hold, bool on) {
    array_extend(all->world->memory, &all->involved, all->world->agents.count);
    all->involved.items[slot_of(hold->holder)] = all->involved.items[slot_of(hold->victim)] = on;
}

/* NULL if it is in none. */
static const grapple *grapple_of(const grapples *all, agent_id id) {
    if (slot_of(id) >= all->involved.count || !all->involved.items[slot_of(id)]) return NULL;
    ARRAY_EACH (const grapple, each, &all->present)
        if (each->holder == id || each->victim == id) return each;
    return NULL;
}

agent_id grapples_holder_of(const grapples *all, agent_id victim) {
    const grapple *hold = grapple_of(all, victim);
    return hold && hold->victim == victim ? hold->holder : NOBODY;
}

agent_id grapples_victim_of(const grapples *all, agent_id holder) {
    const grapple *hold = grapple_of(all, holder);
    return hold && hold->holder == holder ? hold->victim : NOBODY;
}

static void send_word(world *w, agent_id id, agent_id other, const char *kind, const char *cause) {
    world_post(w, (event){world_name(w, kind), cause ? world_name(w, cause) : NULL, id, other,
                          .at = world_body(w, other)->position});
}

static double spacing(const world *w, const grapple *hold) {
    return max_of(hold->how.distance, world_body(w, hold->holder)->def->radius +
                                          world_body(w, hold->victim)->def->radius + CLEARANCE);
}

/* The farthest apart that the two can be. */
static double stretch(const world *w, const grapple *hold) {
    return hold->how.speed > 0 ? spacing(w, hold) + hold->how.slack : INFINITY;
}

bool grapples_seize(grapples *all, agent_id holder, agent_id victim, double arm, grip how) {
    world *w = all->world;
    if (holder == victim || !world_alive(w, holder) || !agents_can_touch(w, holder, victim, arm) ||
        grapple_of(all, holder) || grapple_of(all, victim) ||
        world_body(w, holder)->kind == BODY_CROSSING ||
        world_body(w, victim)->kind == BODY_CROSSING)
        return false;
    grapple hold = {holder, victim, how};
    if (!agents_can_touch(w, holder, victim, stretch(w, &hold))) return false;
    array_push(w->memory, &all->present, hold);
    involve(all, &hold, true);
    world_body(w, victim)->towed = how.speed > 0;
    send_word(w, victim, holder, "grappled", NULL);
    return true;
}

static void end(grapples *all, const grapple *hold, const char *cause) {
    world_body(all->world, hold->victim)->towed = false;
    send_word(all->world, hold->victim, hold->holder, "released", cause);
    send_word(all->world, hold->holder, hold->victim, "released", cause);
    involve(all, hold, false);
    array_remove(&all->present, (int)(hold - all->present.items));
}

bool grapples_release(grapples *all, agent_id id) {
    const grapple *hold = grapple_of(all, id);
    if (hold) end(all, hold, hold->holder == id ? "let go" : "broke free");
    return hold != NULL;
}

/* ---- The system ---- */

/* Has it stand still, turned these degrees from facing the other. */
static void pin(world *w, agent_id id, agent_id other, double turn) {
    double facing =
        vec2_angle(place_sub(world_body(w, other)->position, world_body(w, id)->position));
    if (turn != 0) facing = angle_wrap(facing + turn);
    w->intents.items[slot_of(id)] = (intent){.facing = facing, .gaze = facing};
}

/* The holder goes as it has been told, and the victim keeps its place beside it. */
static void tow(world *w, const grapple *hold) {
    const body *holder = world_body(w, hold->holder), *victim = world_body(w, hold->victim);
    vec2 *pace = &w->intents.items[slot_of(hold->holder)].velocity;
    *pace = vec2_limit(*pace, hold->how.speed);
    vec2 offset = place_sub(victim->position, holder->position);
    double now = vec2_angle(offset);
    double round = clamp(angle_between(now, holder->facing + hold->how.bearing), -LEAD, LEAD);
    vec2 wanted = vec2_scale(vec2_from_angle(now + round), spacing(w, hold));
    w->intents.items[slot_of(hold->victim)].velocity =
        vec2_along(*pace, vec2_sub(wanted, offset), PULL);
}

static void step(void *self) {
    grapples *all = self;
    world *w = all->world;
    for (int i = all->present.count - 1; i >= 0; i--) {
        const grapple *hold = &all->present.items[i];
        if (!world_alive(w, hold->holder) || !world_alive(w, hold->victim)) {
            end(all, hold, "died");
            continue;
        }
        if (!agents_can_touch(w, hold->holder, hold->victim, stretch(w, hold))) {
            end(all, hold, "parted");
            continue;
        }
        pin(w, hold->victim, hold->holder, hold->how.turn);
        w->intents.items[slot_of(hold->victim)].crouch = hold->how.crouch;
        if (hold->how.speed > 0)
            tow(w, hold);
        else
            pin(w, hold->holder, hold->victim, 0);
    }
}

static void part(void *self, agent_id id) {
    const grapple *hold = grapple_of(self, id);
    if (hold) end(self, hold, "parted");
}

static void skill_ended(void *self, agent_id id) {
    if (grapples_victim_of(self, id)) grapples_release(self, id);
}

static void draw(void *self, canvas *out) {
    const grapples *all = self;
    if (!(out->layers & SKULK_LAYER_THINGS)) return;
    ARRAY_EACH (const grapple, each, &all->present) {
        const body *a = world_body(all->world, each->holder),
                   *b = world_body(all->world, each->victim);
        double radius =
            place_distance(a->position, b->position) / 2 + a->def->radius + b->def->radius;
        skulk_shape shape = {.kind = SKULK_SHAPE_RING,
                             .style = SKULK_STYLE_GRAPPLE,
                             .owner = {each->holder},
                             .radius = radius};
        canvas_mark(out, shape, place_lerp(a->position, b->position, 0.5));
    }
}

static const field GRAPPLE_FIELDS[] = {
    FIELD(grapple, holder, FIELD_AGENT),
    FIELD(grapple, victim, FIELD_AGENT),
    GRIP_FIELDS_OF(grapple, how.),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {ARRAY_FIELD(grapples, present, GRAPPLE_FIELDS), END_OF_FIELDS};

static void describe(void *self, agent_id id, writer *out) {
    const grapple *hold = grapple_of(self, id);
    if (hold) record_write_fields(out, GRAPPLE_FIELDS, hold);
}

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    grapples *all = self;
    if (!record_read(in, saved, SAVED_FIELDS, all)) return false;
    ARRAY_EACH (const grapple, each, &all->present) {
        if (!world_has(all->world, each->holder) || !world_has(all->world, each->victim) ||
            grapple_of(all, each->holder) || grapple_of(all, each->victim))
            return value_fail(saved, in->problem, "a grapple lacks two agents of its own");
        involve(all, each, true);
    }
    return true;
}

static const char *const EVENTS[] = {"grappled", "released", NULL};

const system_type GRAPPLES_SYSTEM = {
    .name = "grapples",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .agent_moved = part,
    .agent_removed = part,
    .skill_ended = skill_ended,
    .events = EVENTS,
};
