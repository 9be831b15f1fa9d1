#include "senses/sounds.h"

#include "base/curve.h"
#include "world/agents.h"
#include "world/space.h"
#include "world/traces.h"

enum { SHOWN_TICKS = 45 };

/* A sound that a body makes by itself, such as footsteps or breathing. */
typedef struct body_sound {
    name kind;
    double every;
    int period;     /* the same, in ticks */
    curve carry;    /* by speed; silent where it is 0 */
    bool underfoot; /* the surface's noise scales it too */
} body_sound;

typedef struct body_sounds {
    int count;
    const body_sound *items;
} body_sounds;

typedef struct sound_rules {
    const value *list;
    const sound_def *kinds;
    const body_sounds *archetypes;
} sound_rules;

typedef struct ring {
    int until;
    agent_id maker;
    name kind;
    float x, y, z, radius; /* a crowd keeps several for each body */
} ring;

struct sounds {
    world *world;
    const sound_rules *rules;
    ARRAY(sound) current;
    ARRAY(ring) rings; /* only for drawing */
};

sounds *sounds_create(world *w) {
    sounds *s = NEW(w->memory, sounds);
    s->world = w;
    return s;
}

bool sounds_check(const sounds *s, const char *kind, const value *asker, problem *out) {
    return value_find(s->rules->list, "sound", kind, asker, out) != NULL;
}

const sound_def *sounds_def(const sounds *s, name kind) {
    int index = value_index(s->rules->list, kind);
    return index < 0 ? NULL : &s->rules->kinds[index];
}

const sound *sounds_current(const sounds *s, int *count) {
    *count = s->current.count;
    return s->current.items;
}

static double carry_of(const world *w, const body_sound *own, const body *b) {
    double carry = curve_at(&own->carry, vec2_length(b->velocity));
    return own->underfoot ? carry * space_underfoot(w, b).noise : carry;
}

bool sounds_of_body(const sounds *s, agent_id id, int index, sound *made) {
    const body_sounds *own = &s->rules->archetypes[world_agent(s->world, id)->archetype_index];
    const body *b = world_body(s->world, id);
    if (index >= own->count) return false;
    double carry = carry_of(s->world, &own->items[index], b);
    *made = (sound){own->items[index].kind, b->position, carry, .maker = id};
    return true;
}

static void sound_body(sounds *s, int slot) {
    const world *w = s->world;
    const agent *a = &w->agents.items[slot];
    const body *b = &w->bodies.items[slot];
    const body_sounds *own = &s->rules->archetypes[a->archetype_index];
    for (const body_sound *each = own->items; each < own->items + own->count; each++) {
        if (!world_turn_of(w, slot, each->period)) continue;
        double carry = carry_of(w, each, b);
        if (carry > 0)
            world_sound(s->world, (sound){each->kind, b->position, carry, .maker = a->id});
    }
}

static void step(void *self) {
    sounds *s = self;
    const world *w = s->world;
    EACH_SLOT (slot, w)
        if (w->bodies.items[slot].alive) sound_body(s, slot);
    for (int i = 0; i < w->entities.emitters.count; i++) {
        const emitter *source = &w->entities.emitters.items[i];
        if (world_turn_of(w, i, period_from(source->every)))
            world_sound(s->world, (sound){source->sound, source->at, 1, .emitter = i + 1});
    }

    s->current.count = 0;
    ARRAY_EACH (const sound, made, &s->world->sounds) {
        const sound_def *def = sounds_def(s, made->kind);
        if (!def) continue;
        array_push(w->memory, &s->current, *made);
        traces_add(w, &s->rings,
                   (ring){w->tick + SHOWN_TICKS, made->maker, made->kind, (float)made->at.x,
                          (float)made->at.y, (float)made->at.z,
                          (float)(def->radius * made->carry)});
    }
    s->world->sounds.count = 0;
}

static void draw(void *self, canvas *out) {
    const sounds *s = self;
    if (!(out->layers & SKULK_LAYER_SOUND)) return;
    ARRAY_EACH (const ring, each, &s->rings) {
        int age = s->world->tick - each->until + SHOWN_TICKS;
        if (age >= SHOWN_TICKS) continue;
        skulk_shape shape = {.kind = SKULK_SHAPE_RING,
                             .style = SKULK_STYLE_SOUND,
                             .owner = {each->maker},
                             .radius = each->radius,
                             .label = each->kind,
                             .amount = (double)age / SHOWN_TICKS};
        canvas_mark(out, shape, (place){each->x, each->y, each->z});
    }
}

/* ---- Rules ---- */

static const field KIND_FIELDS[] = {
    FIELD(sound_def, radius, FIELD_NUMBER, .required = true, .min = 0, .max = 1000),
    FIELD(sound_def, volume, FIELD_NUMBER, .min = 0, .max = 1000, .fallback = 1),
    FIELD(sound_def, priority, FIELD_INT, .required = true),
    FIELD(sound_def, alerts_allies, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field BODY_SOUND_FIELDS[] = {
    FIELD(body_sound, every, FIELD_NUMBER, .required = true, .min = 0, .max = 86400),
    FIELD(body_sound, carry, FIELD_CURVE, .required = true, .min = 0, .max = 100),
    FIELD(body_sound, underfoot, FIELD_BOOL),
    END_OF_FIELDS,
};

static bool compile_body(const definitions *scripts, const value *map, body_sounds *out) {
    body_sound *next =
        definitions_read_each(scripts, map, NULL, BODY_SOUND_FIELDS, sizeof(body_sound));
    if (!next) return false;
    *out = (body_sounds){value_count(map), next};
    VALUE_EACH (entry, map) {
        if (!definitions_find(scripts, "sounds", "sound", entry->name, entry)) return false;
        next->period = period_from(next->every);
        next++->kind = names_intern(scripts->in.names, entry->name);
    }
    return true;
}

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    sound_rules *rules = ARENA_NEW(scripts->pool, sound_rules, 1);
    rules->list = value_get(scripts->modules, "sounds");
    rules->kinds =
        definitions_read_each(scripts, rules->list, NULL, KIND_FIELDS, sizeof(sound_def));
    if (!rules->kinds) return NULL;
    body_sounds *next = ARENA_NEW(scripts->pool, body_sounds, value_count(scripts->archetypes));
    rules->archetypes = next;
    VALUE_EACH (archetype, scripts->archetypes)
        if (!compile_body(scripts, value_get(archetype, "sounds"), next++)) return NULL;
    return rules;
}

static void adopt(void *self, const void *rules) {
    ((sounds *)self)->rules = rules;
}

/* ---- Saving and commands ---- */

static const field SOUND_FIELDS[] = {
    FIELD(sound, kind, FIELD_NAME, .required = true),
    POSITION_FIELDS(sound),
    FIELD(sound, carry, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    FIELD(sound, maker, FIELD_AGENT),
    END_OF_FIELDS,
};

static const field SOUNDS_FIELDS[] = {
    FIELD_AS("waiting", world, sounds, FIELD_ARRAY, .fields = SOUND_FIELDS,
             .item_size = sizeof(sound)),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, SOUNDS_FIELDS, ((sounds *)self)->world);
}

static bool load(void *self, const reader *in, const value *saved) {
    return record_read(in, saved, SOUNDS_FIELDS, ((sounds *)self)->world);
}

static bool noise(void *self, const reader *in, const value *arguments) {
    sounds *s = self;
    sound made = {0};
    if (!record_read_some(in, arguments, SOUND_FIELDS, &made) ||
        !agents_read(s->world, in, arguments, "agent", false, &made.maker) ||
        !sounds_check(s, made.kind, arguments, in->problem) ||
        !world_check_point(s->world, made.at, arguments, in->problem))
        return false;
    world_sound(s->world, made);
    return true;
}

static const command_type COMMANDS[] = {{"noise", noise}, {NULL, NULL}};
static const char *const ARCHETYPE_KEYS[] = {"sounds", NULL};

const system_type SOUNDS_SYSTEM = {
    .name = "sounds",
    .step = step,
    .save = save,
    .load = load,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .commands = COMMANDS,
};
