#include "senses/spectacles.h"

#include "senses/internal.h"
#include "world/space.h"

enum { SHOWING_TICKS = 6 };

/* The side of it that is toward an eye. It is just outside, or smoke would hide itself. */
static place near_side(const spectacle *shown, place eye) {
    double distance = place_distance(eye, shown->at);
    return place_lerp(shown->at, eye, min_of(1.01 * shown->radius / max_of(distance, 1e-6), 1));
}

static bool notices(const senses *s, int slot, const spectacle *shown) {
    const world *w = s->world;
    const perceiver *p = &s->slots.items[slot];
    const body *b = &w->bodies.items[slot];
    place side = near_side(shown, b->position);
    double distance = place_distance(b->position, side);
    if (!b->alive || sight_range(p) <= 0 || distance >= p->def->sight.witness_range) return false;
    return (distance <= p->def->sight.witness_close ||
            senses_sight_covers(s, w->agents.items[slot].id, b->position, vec2_from_angle(b->gaze),
                                side)) &&
           space_clear(w, (space_line){b->position, shown->at, body_eye(b), b->def->chest},
                       RAY_SIGHT);
}

static bool has_seen(const spectacle *shown, agent_id id) {
    ARRAY_EACH (const agent_id, each, &shown->witnesses)
        if (*each == id) return true;
    return false;
}

static faction_set audience(const world *w, const spectacle *shown) {
    if (!world_has(w, shown->who)) return ALL_FACTIONS;
    return shown->for_friends ? ALL_FACTIONS : world_minders(w, shown->who);
}

static bool is_for(const world *w, const spectacle *shown, const agent *onlooker) {
    if (!world_has(w, shown->who)) return true;
    const agent *who = world_agent(w, shown->who);
    return shown->for_friends ? world_relation(w, onlooker, who) != RELATION_HOSTILE
                              : world_minds(w, onlooker, who);
}

static void show(senses *s, spectacle *shown) {
    world *w = s->world;
    world_near_of(w, audience(w, shown), shown->at, s->farthest_happening + shown->radius,
                  &s->near);
    ARRAY_EACH (const neighbour, each, &s->near) {
        agent_id id = w->agents.items[each->slot].id;
        if (!is_for(w, shown, world_agent(w, id)) || has_seen(shown, id) ||
            !notices(s, each->slot, shown))
            continue;
        array_push(w->memory, &shown->witnesses, id);
        world_post(w, (event){world_name(w, "witnessed"), shown->kind, id,
                              world_has(w, shown->who) ? shown->who : NOBODY, .at = shown->at,
                              .amount = shown->amount});
    }
}

static void step(void *self) {
    senses *s = self;
    world *w = s->world;
    if (w->tick % SHOWING_TICKS != 0) return;
    for (int i = 0; i < w->spectacles.count; i++) {
        spectacle *shown = &w->spectacles.items[i];
        show(s, shown);
        if (shown->until > w->tick) continue;
        array_free(w->memory, &shown->witnesses);
        array_remove(&w->spectacles, i--);
    }
}

static const field SPECTACLE_FIELDS[] = {
    FIELD(spectacle, kind, FIELD_NAME, .required = true),
    POSITION_FIELDS(spectacle),
    FIELD(spectacle, who, FIELD_AGENT),
    TICK_FIELD(spectacle, until),
    FIELD(spectacle, radius, FIELD_NUMBER, .min = 0, .max = 1000),
    FIELD(spectacle, amount, FIELD_NUMBER),
    FIELD(spectacle, for_friends, FIELD_BOOL),
    ARRAY_FIELD(spectacle, witnesses, AGENT_ITEMS),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {ARRAY_FIELD(world, spectacles, SPECTACLE_FIELDS),
                                     END_OF_FIELDS};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, ((const senses *)self)->world);
}

static bool load(void *self, const reader *in, const value *saved) {
    return record_read(in, saved, SAVED_FIELDS, ((senses *)self)->world);
}

static const char *const EVENTS[] = {"witnessed", NULL};

const system_type SPECTACLES_SYSTEM = {
    .name = "spectacles",
    .step = step,
    .save = save,
    .load = load,
    .events = EVENTS,
};
