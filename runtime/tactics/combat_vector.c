#include "tactics/combat_vector.h"

#include "world/space.h"

enum { UPDATE_TICKS = 6 };

/* An archetype's `combat_vector`. scripts/defaults.lua explains each field. */
typedef struct vector_def {
    double length, smoothing, memory;
} vector_def;

/* Somebody's target. */
typedef struct front {
    agent_id target;
    double angle;
    int fought; /* the latest tick at which it did; 0 if it has not */

    /* Sums of the directions to those who are after it, and to those of them who have fired. */
    vec2 to_attackers, to_shooters;
    int attackers;
} front;

struct combat_vectors {
    world *world;
    const knowledge *knowledge;
    const weapons *weapons;
    const vector_def *archetypes;
    ARRAY(front) fronts;
    ARRAY(int) hints; /* by slot: where that agent's front was when they were last turned */
};

combat_vectors *combat_vectors_create(world *w, const knowledge *known, const weapons *guns) {
    combat_vectors *all = NEW(w->memory, combat_vectors);
    *all = (combat_vectors){.world = w, .knowledge = known, .weapons = guns};
    return all;
}

static const vector_def *def_of(const combat_vectors *all, agent_id target) {
    return &all->archetypes[world_agent(all->world, target)->archetype_index];
}

static front *front_of(const combat_vectors *all, agent_id target) {
    int hint = slot_of(target) < all->hints.count ? all->hints.items[slot_of(target)] : 0;
    if (hint < all->fronts.count && all->fronts.items[hint].target == target)
        return &all->fronts.items[hint];
    ARRAY_EACH (front, each, &all->fronts)
        if (each->target == target) return each;
    return NULL;
}

bool combat_vector_for(const combat_vectors *all, agent_id id, span *out) {
    const world *w = all->world;
    const fact *belief = knowledge_target(all->knowledge, id);
    if (!belief) return false;
    const front *known = front_of(all, belief->about);
    double angle =
        known ? known->angle : vec2_angle(place_sub(world_body(w, id)->position, belief->at));
    place end = place_along(belief->at, vec2_from_angle(angle), def_of(all, belief->about)->length);
    double eye = world_body(w, belief->about)->def->eye;
    double share = space_reach(w, space_floor_line(w, belief->at, end, eye, eye), RAY_SIGHT);
    *out = (span){belief->at, place_lerp(belief->at, end, share)};
    return true;
}

static bool is_recent(const combat_vectors *all, int tick, agent_id target) {
    return tick > 0 && all->world->tick - tick <= ticks_from(def_of(all, target)->memory);
}

static void count_attacker(combat_vectors *all, const agent *attacker) {
    const world *w = all->world;
    const fact *belief = knowledge_find(all->knowledge, attacker->id, NULL, attacker->target);
    if (!belief) return;
    front *own = front_of(all, attacker->target);
    if (!own) {
        array_push(w->memory, &all->fronts, (front){attacker->target, .angle = NAN});
        own = &all->fronts.items[all->fronts.count - 1];
    }
    vec2 direction = vec2_unit(place_sub(world_body(w, attacker->id)->position, belief->at));
    own->attackers++;
    own->to_attackers = vec2_add(own->to_attackers, direction);
    if (is_recent(all, weapons_last_shot(all->weapons, attacker->id), attacker->target))
        own->to_shooters = vec2_add(own->to_shooters, direction);
}

static void turn(const combat_vectors *all, front *f) {
    const world *w = all->world;
    bool fighting =
        weapons_aiming(all->weapons, f->target) ||
        weapons_last_shot(all->weapons, f->target) >= max_int(w->tick - UPDATE_TICKS, 1);
    if (fighting) f->fought = w->tick;
    bool has_shooters = f->to_shooters.x != 0 || f->to_shooters.y != 0;
    double wanted = vec2_angle(has_shooters ? f->to_shooters : f->to_attackers);
    if (!w->vector_from_shooters && is_recent(all, f->fought, f->target))
        wanted = fighting ? world_body(w, f->target)->facing : f->angle;
    double step = UPDATE_TICKS * TICK_SECONDS,
           share = step / (step + def_of(all, f->target)->smoothing);
    f->angle =
        isnan(f->angle) ? wanted : angle_wrap(f->angle + share * angle_between(f->angle, wanted));
}

static void step(void *self) {
    combat_vectors *all = self;
    const world *w = all->world;
    if (w->tick % UPDATE_TICKS != 0) return;
    ARRAY_EACH (front, each, &all->fronts)
        *each = (front){each->target, each->angle, .fought = each->fought};
    ARRAY_EACH (const agent, each, &w->agents)
        if (each->target && world_alive(w, each->id) && world_alive(w, each->target))
            count_attacker(all, each);
    int kept = 0;
    array_extend(w->memory, &all->hints, w->agents.count);
    ARRAY_EACH (front, each, &all->fronts) {
        if (each->attackers == 0) continue;
        turn(all, each);
        all->hints.items[slot_of(each->target)] = kept;
        all->fronts.items[kept++] = *each;
    }
    all->fronts.count = kept;
}

/* Each is drawn as the armed attacker with the newest news has it. */
static void draw(void *self, canvas *out) {
    const combat_vectors *all = self;
    const world *w = all->world;
    if (!(out->layers & SKULK_LAYER_TACTICS)) return;
    ARRAY_EACH (const front, each, &all->fronts) {
        agent_id best = NOBODY;
        int newest = 0;
        EACH_DRAWN_SLOT (slot, out) {
            const agent *a = &w->agents.items[slot];
            const fact *belief =
                a->target == each->target ? knowledge_target(all->knowledge, a->id) : NULL;
            if (!belief || belief->tick <= newest || !weapons_armed(all->weapons, a->id) ||
                !is_recent(all, belief->tick, belief->about))
                continue;
            best = a->id;
            newest = belief->tick;
        }
        span line;
        if (!best || !combat_vector_for(all, best, &line)) continue;
        canvas_begin(out, (skulk_shape){.kind = SKULK_SHAPE_LINE,
                                        .style = SKULK_STYLE_COMBAT_VECTOR,
                                        .owner = {each->target},
                                        .label = "combat vector"});
        canvas_point(out, line.from);
        canvas_point(out, line.to);
    }
}

static const field DEF_FIELDS[] = {
    FIELD(vector_def, length, FIELD_NUMBER, .required = true, .min = 0.1, .max = 1000),
    FIELD(vector_def, smoothing, FIELD_NUMBER, .required = true, .min = 0, .max = 600),
    FIELD(vector_def, memory, FIELD_NUMBER, .required = true, .min = 0, .max = 600),
    END_OF_FIELDS,
};

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    return definitions_read_each(scripts, scripts->archetypes, "combat_vector", DEF_FIELDS,
                                 sizeof(vector_def));
}

static void adopt(void *self, const void *rules) {
    ((combat_vectors *)self)->archetypes = rules;
}

static const field FRONT_FIELDS[] = {
    FIELD(front, target, FIELD_AGENT),
    FIELD(front, angle, FIELD_NUMBER),
    TICK_FIELD(front, fought),
    END_OF_FIELDS,
};

static const field VECTORS_FIELDS[] = {ARRAY_FIELD(combat_vectors, fronts, FRONT_FIELDS),
                                       END_OF_FIELDS};

static void save(void *self, writer *out) {
    record_write_fields(out, VECTORS_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    return record_read(in, saved, VECTORS_FIELDS, self);
}

static const char *const ARCHETYPE_KEYS[] = {"combat_vector", NULL};

const system_type COMBAT_VECTOR_SYSTEM = {
    .name = "combat_vectors",
    .step = step,
    .save = save,
    .load = load,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
};
