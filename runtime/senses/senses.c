#include "senses/internal.h"
#include "world/callbacks.h"

static const attention ORDINARY = {1, 1, 1, .loud = NAN, .noticeable = NAN};

senses *senses_create(world *w, sounds *noises, const clouds *smoke, const lights *lamps,
                      const answers *given) {
    senses *s = NEW(w->memory, senses);
    s->world = w;
    s->sounds = noises;
    s->clouds = smoke;
    s->lights = lamps;
    s->answers = given;
    s->flood = flood_create(w->memory);
    return s;
}

void senses_attend(senses *s, agent_id id, const attention *focus) {
    s->slots.items[slot_of(id)].focus = focus ? focus : &ORDINARY;
}

bool senses_in_combat(const senses *s, agent_id id) {
    return s->slots.items[slot_of(id)].focus->combat;
}

bool senses_is_bold(const senses *s, agent_id id) {
    return s->slots.items[slot_of(id)].focus->bold;
}

double senses_notice_factor(const senses *s, agent_id id, agent_id other, const char **reason) {
    const world *w = s->world;
    const archetype_rules *kind = world_archetype(w, id);
    double factor = world_minds(w, world_agent(w, id), world_agent(w, other));
    for (int i = 0; i < kind->notice_count && factor > 0; i++) {
        reply answer = w->scripts->call(
            w->scripts->self, &(callback){kind->noticers[i].function, id, kind->noticers[i].module,
                                          .seat = SEAT_QUESTION, .want = WANT_NUMBER,
                                          .explained = reason != NULL, .subject = other});
        /* One that faults sees enemies as usual, and nobody else. */
        if (answer.fault)
            return world_relation(w, world_agent(w, id), world_agent(w, other)) == RELATION_HOSTILE;
        factor *= clamp(answer.number, 0, 1e6);
        if (reason) *reason = answer.text;
    }
    return factor;
}

const contact *senses_contacts(const senses *s, agent_id id, int *count) {
    *count = s->slots.items[slot_of(id)].contacts.count;
    return s->slots.items[slot_of(id)].contacts.items;
}

const contact *senses_contact(const senses *s, agent_id id, agent_id other) {
    return find_contact(&s->slots.items[slot_of(id)], other);
}

const contact *senses_threat(const senses *s, agent_id id) {
    const perceiver *p = &s->slots.items[slot_of(id)];
    place here = world_body(s->world, id)->position;
    const contact *best = NULL;
    double nearest = INFINITY;
    ARRAY_EACH (const contact, each, &p->contacts) {
        if (each->awareness == 0 || (best && each->awareness < best->awareness)) continue;
        double distance = place_distance(here, each->at);
        if (best && each->awareness == best->awareness && distance >= nearest) continue;
        if (!world_alive(s->world, each->who)) continue;
        best = each;
        nearest = distance;
    }
    return best;
}

agent_id senses_watcher(senses *s, agent_id id, double range) {
    world *w = s->world;
    agent_id keenest = NOBODY;
    double most = 0;
    world_near_of(w, world_minders(w, id), world_body(w, id)->position, range, &s->near);
    ARRAY_EACH (const neighbour, each, &s->near) {
        const contact *seen = find_contact(&s->slots.items[each->slot], id);
        if (!seen || seen->awareness <= most || !w->bodies.items[each->slot].alive) continue;
        keenest = w->agents.items[each->slot].id;
        most = seen->awareness;
    }
    return keenest;
}

const sighting *senses_sightings(const senses *s, int *count) {
    *count = s->sightings.count;
    return s->sightings.items;
}

/* A blow takes a moment to register. Those that come within that moment register with it. */
static void feel(senses *s, const agent *a, perceiver *p) {
    world *w = s->world;
    if (a->hit.tick != p->felt && !p->pain_due)
        p->pain_due = a->hit.tick + ticks_from(p->def->pain.delay);
    p->felt = a->hit.tick;
    if (!p->pain_due || w->tick < p->pain_due) return;
    p->pain_due = 0;
    name hurt = world_name(w, "hurt");
    world_post(w, (event){hurt, .agent = a->id, .other = a->hit.by, .at = a->hit.from});
    senses_notice(s, a->id,
                  (interest){.priority = p->def->pain.priority,
                             .kind = hurt,
                             .at = a->hit.from,
                             .cause = a->hit.by});
}

static void step(void *self) {
    senses *s = self;
    const world *w = s->world;
    s->sightings.count = 0;
    double keenest = 0;
    EACH_SLOT (slot, w) {
        const agent *a = &w->agents.items[slot];
        perceiver *p = &s->slots.items[slot];
        prefetch(&s->slots.items[world_slot_ahead(w, slot)]);
        prefetch(&s->slots.items[world_slot_ahead(w, slot)].pain_due);
        if (!w->bodies.items[slot].alive) {
            p->contacts.count = 0;
            p->interest = (interest){0};
            continue;
        }
        if (p->trail.dead) p->trail = (trail){0}; /* it has been revived */
        keenest = max_of(keenest, hearing_factor(p));
        feel(s, a, p);
        if (!world_turn_of(w, slot, p->def->sight.look_period)) continue;
        if (p->interest.id && w->tick - p->interest.tick > ticks_from(p->def->interest.span))
            senses_dismiss_interest(s, a->id);
        sight_look(s, slot);
        if (lights_on(s->lights, a->id) && world_turn_of(w, slot, p->def->sight.glance_period))
            beams_show(s, a->id);
    }
    int count;
    const sound *made = sounds_current(s->sounds, &count);
    for (int i = 0; i < count; i++)
        hearing_spread(s, &made[i], keenest);
}

static void draw_interest(const senses *s, agent_id id, canvas *out) {
    const interest *current = senses_interest(s, id);
    const contact *threat = senses_threat(s, id);
    if (!world_shows_mind(s->world, out, id)) return;
    if (current && !(threat && threat->detected))
        canvas_mark(out, marker(SKULK_STYLE_INTEREST, id, current->kind), current->at);
}

static void draw(void *self, canvas *out) {
    const senses *s = self;
    const world *w = s->world;
    EACH_DRAWN_SLOT (slot, out) {
        if (!w->bodies.items[slot].alive) continue;
        if (out->layers & SKULK_LAYER_SOUND && world_alive(w, out->player))
            hearing_draw(s, w->agents.items[slot].id, out->player, out);
        if (out->layers & SKULK_LAYER_SIGHT) sight_draw(s, slot, out);
        if (out->layers & SKULK_LAYER_TACTICS) draw_interest(s, w->agents.items[slot].id, out);
    }
}

/* ---- Rules ---- */

#define TUNING(type, member, most)                                                                 \
    FIELD(type, member, FIELD_NUMBER, .required = true, .min = 0, .max = (most))

static const field SIGHT_FIELDS[] = {
    FIELD(sight_def, range, FIELD_NUMBER, .min = 0, .max = FARTHEST_SIGHT, .fallback = NAN),
    FIELD(sight_def, angle, FIELD_CURVE, .required = true, .min = 0, .max = 360),
    FIELD(sight_def, notice_time, FIELD_CURVE, .required = true, .min = 0, .max = 1e6),
    FIELD(sight_def, dimness, FIELD_CURVE, .min = 0, .max = 1e6),
    TUNING(sight_def, reaction, 60),
    FIELD(sight_def, forget_time, FIELD_NUMBER, .required = true, .min = 0.01, .max = 1e9),
    FIELD(sight_def, remember, FIELD_NUMBER, .min = 0, .max = 1e9),
    TUNING(sight_def, glimpse, 1),
    TUNING(sight_def, close, 100),
    TUNING(sight_def, every, 60),
    TUNING(sight_def, glance_every, 60),
    TUNING(sight_def, dark, 1),
    TUNING(sight_def, beam_range, 1000),
    TUNING(sight_def, beam_angle, 360),
    FIELD(sight_def, witness_range, FIELD_NUMBER, .min = 0, .max = 1000),
    FIELD(sight_def, witness_close, FIELD_NUMBER, .min = 0, .max = 1000),
    FIELD(sight_def, priority, FIELD_INT, .required = true),
    FIELD(sight_def, body_priority, FIELD_INT, .required = true),
    FIELD(sight_def, beam_priority, FIELD_INT, .required = true),
    END_OF_FIELDS,
};

static const field HEARING_FIELDS[] = {
    TUNING(hearing_def, factor, 100),
    TUNING(hearing_def, loud, 1000),
    TUNING(hearing_def, noticeable, 1000),
    TUNING(hearing_def, lasting, 600),
    TUNING(hearing_def, gap, 600),
    TUNING(hearing_def, muffle, 1000),
    FIELD(hearing_def, by_path, FIELD_BOOL),
    FIELD(hearing_def, ask_game, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field PAIN_FIELDS[] = {
    TUNING(pain_def, delay, 60),
    FIELD(pain_def, priority, FIELD_INT, .required = true),
    END_OF_FIELDS,
};

static const field INTEREST_DEF_FIELDS[] = {
    TUNING(interest_def, span, 1e6),
    TUNING(interest_def, moved, 1000),
    TUNING(interest_def, trail_length, 1e6),
    TUNING(interest_def, trail_lull, 1e6),
    END_OF_FIELDS,
};

static const field SENSES_DEF_FIELDS[] = {
    FIELD(senses_def, sight, FIELD_RECORD, .fields = SIGHT_FIELDS),
    FIELD(senses_def, hearing, FIELD_RECORD, .fields = HEARING_FIELDS),
    FIELD(senses_def, pain, FIELD_RECORD, .fields = PAIN_FIELDS),
    FIELD(senses_def, interest, FIELD_RECORD, .fields = INTEREST_DEF_FIELDS),
    FIELD(senses_def, moods, FIELD_TABLE),
    END_OF_FIELDS,
};

static const field MOOD_FIELDS[] = {
    FIELD(mood_def, sight, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    FIELD(mood_def, hearing, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    FIELD(mood_def, notice, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    END_OF_FIELDS,
};

static const field IGNORANCE_FIELDS[] = {
    FIELD(struct ignorance, allies, FIELD_BOOL),
    FIELD(struct ignorance, spotted, FIELD_BOOL),
    END_OF_FIELDS,
};

const field ATTENTION_FIELDS[] = {
    FIELD(attention, sight, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    FIELD(attention, hearing, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    FIELD(attention, notice, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    FIELD(attention, loud, FIELD_NUMBER, .min = 0, .max = 1000, .fallback = NAN),
    FIELD(attention, noticeable, FIELD_NUMBER, .min = 0, .max = 1000, .fallback = NAN),
    FIELD(attention, combat, FIELD_BOOL),
    FIELD(attention, bold, FIELD_BOOL),
    FIELD(attention, ignores, FIELD_RECORD, .fields = IGNORANCE_FIELDS),
    END_OF_FIELDS,
};

static void settle_periods(sight_def *sight) {
    sight->look_period = period_from(sight->every);
    sight->glance_period =
        sight->look_period * max_int(ticks_from(sight->glance_every) / sight->look_period, 1);
}

static bool settle_range(sight_def *sight, const value *archetype, problem *out) {
    vec2 last = sight->angle.points[sight->angle.count - 1];
    if (!isnan(sight->range)) return true;
    sight->range = clamp(last.x, 0, FARTHEST_SIGHT);
    return last.x > 0 || last.y == 0 ||
           value_fail(value_get(value_get(value_get(archetype, "senses"), "sight"), "angle"), out,
                      "one angle for every distance needs a range too, such as range = 20");
}

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    senses_def *defs = definitions_read_each(scripts, scripts->archetypes, "senses",
                                             SENSES_DEF_FIELDS, sizeof(senses_def));
    if (!defs) return NULL;
    senses_def *def = defs;
    VALUE_EACH (archetype, scripts->archetypes) {
        def->mood_defs =
            definitions_read_each(scripts, def->moods, NULL, MOOD_FIELDS, sizeof(mood_def));
        if (!def->mood_defs || !settle_range(&def->sight, archetype, scripts->in.problem))
            return NULL;
        settle_periods(&def->sight);
        def->sight.sieve = sight_sieve_for(&def->sight.angle, def->sight.range);
        def++;
    }
    return defs;
}

static void bind(senses *s, int slot) {
    perceiver *p = &s->slots.items[slot];
    p->def = &s->archetypes[s->world->agents.items[slot].archetype_index];
    if (!p->focus) p->focus = &ORDINARY; /* until its brain says otherwise */
    moods_bind(s, s->world->agents.items[slot].id);
}

static void adopt(void *self, const void *rules) {
    senses *s = self;
    s->archetypes = rules;
    s->farthest_beam = s->farthest_happening = 0;
    for (int i = 0; i < value_count(s->world->rules->archetype_list); i++) {
        s->farthest_beam = max_of(s->farthest_beam, s->archetypes[i].sight.beam_range);
        s->farthest_happening = max_of(s->farthest_happening, s->archetypes[i].sight.witness_range);
    }
    EACH_SLOT (slot, s->world)
        bind(s, slot);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    senses *s = self;
    array_extend(s->world->memory, &s->slots, slot_of(id) + 1);
    bind(s, slot_of(id));
}

static void agent_removed(void *self, agent_id id) {
    senses *s = self;
    perceiver *p = &s->slots.items[slot_of(id)];
    array_free(s->world->memory, &p->contacts);
    array_free(s->world->memory, &p->dismissed);
    *p = (perceiver){0};
    moods_forget(s, id);
    EACH_SLOT (slot, s->world)
        sight_forget(s, slot, id);
}

/* ---- Saving ---- */

static const field CONTACT_FIELDS[] = {
    FIELD(contact, who, FIELD_AGENT),
    TICK_FIELD(contact, seen),
    TICK_FIELD(contact, in_view_since),
    FIELD(contact, detected, FIELD_BOOL),
    FIELD(contact, spotted, FIELD_BOOL),
    FIELD(contact, awareness, FIELD_NUMBER, .min = 0, .max = 1),
    FIELD(contact, at, FIELD_PLACE),
    FIELD(contact, velocity, FIELD_VEC2),
    END_OF_FIELDS,
};

static const field INTEREST_FIELDS[] = {
    FIELD(interest, id, FIELD_INT),      FIELD(interest, priority, FIELD_INT),
    TICK_FIELD(interest, tick),          FIELD(interest, lasting, FIELD_BOOL),
    FIELD(interest, kind, FIELD_NAME),   FIELD(interest, at, FIELD_PLACE),
    FIELD(interest, cause, FIELD_AGENT), END_OF_FIELDS,
};

static const field TRAIL_FIELDS[] = {
    FIELD(trail, id, FIELD_INT),    TICK_FIELD(trail, tick), FIELD(trail, start, FIELD_PLACE),
    FIELD(trail, dead, FIELD_BOOL), END_OF_FIELDS,
};

static const field PERCEIVER_FIELDS[] = {
    FIELD(perceiver, mood, FIELD_NAME),
    TICK_FIELD(perceiver, hearing_since),
    TICK_FIELD(perceiver, heard),
    TICK_FIELD(perceiver, felt),
    TICK_FIELD(perceiver, pain_due),
    FIELD(perceiver, interest, FIELD_RECORD, .fields = INTEREST_FIELDS),
    FIELD(perceiver, trail, FIELD_RECORD, .fields = TRAIL_FIELDS),
    FIELD(perceiver, minds_company, FIELD_BOOL),
    ARRAY_FIELD(perceiver, dismissed, INT_ITEMS),
    ARRAY_FIELD(perceiver, contacts, CONTACT_FIELDS),
    END_OF_FIELDS,
};

static const field RETIRED_FIELDS[] = {
    FIELD(retired, id, FIELD_INT),
    FIELD(retired, faction, FIELD_NAME),
    END_OF_FIELDS,
};

static const field ADDED_MOOD_FIELDS[] = {
    FIELD(added_mood, agent, FIELD_AGENT),
    FIELD(added_mood, mood, FIELD_NAME, .required = true),
    END_OF_FIELDS,
};

static const field SENSES_FIELDS[] = {
    ARRAY_FIELD(senses, added_moods, ADDED_MOOD_FIELDS),
    FIELD(senses, disturbances, FIELD_INT, .min = 0, .max = NEVER),
    ARRAY_FIELD(senses, retired, RETIRED_FIELDS),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    const senses *s = self;
    record_write_fields(out, SENSES_FIELDS, s);
    world_save_slots(s->world, out, "slots", PERCEIVER_FIELDS, s->slots.items, sizeof(perceiver));
}

static int by_who(const void *left, const void *right) {
    const contact *a = left, *b = right;
    return (a->who > b->who) - (a->who < b->who);
}

static bool load(void *self, const reader *in, const value *saved) {
    senses *s = self;
    array_extend(in->memory, &s->slots, s->world->agents.count);
    bool read = record_read_some(in, saved, SENSES_FIELDS, s) &&
                world_load_slots(s->world, in, value_get(saved, "slots"), PERCEIVER_FIELDS,
                                 s->slots.items, sizeof(perceiver));
    ARRAY_EACH (perceiver, p, &s->slots)
        array_sort(&p->contacts, by_who);
    adopt(s, s->archetypes);
    return read;
}

static void describe(void *self, agent_id id, writer *out) {
    record_write_fields(out, PERCEIVER_FIELDS, &((const senses *)self)->slots.items[slot_of(id)]);
}

static const char *const ARCHETYPE_KEYS[] = {"senses", NULL};

static const char *const EVENTS[] = {"spotted", "noticed", "lost_sight", "interest", "hurt", NULL};

const system_type SENSES_SYSTEM = {
    .name = "senses",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .agent_added = agent_added,
    .agent_removed = agent_removed,
    .events = EVENTS,
};
