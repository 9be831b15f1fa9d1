#include "sim/mission.h"

#include <string.h>

mission *mission_create(world *w) {
    mission *m = NEW(w->memory, mission);
    m->world = w;
    return m;
}

void mission_finish(mission *m, name outcome) {
    if (m->outcome) return;
    m->outcome = outcome;
    world_log(m->world, (event){world_name(m->world, "finished"), .detail = outcome});
}

void mission_add_dormant(mission *m, const spawn *from) {
    array_push(m->world->memory, &m->dormant,
               (dormant){from->name, value_copy(&m->world->keep, from->source)});
}

int mission_find_dormant(const mission *m, name called) {
    for (int i = 0; i < m->dormant.count; i++) {
        const value *squad = value_get(m->dormant.items[i].spawn, "squad");
        if (m->dormant.items[i].name == called ||
            (value_is(squad, VALUE_STRING) && strcmp(squad->text, called) == 0))
            return i;
    }
    return -1;
}

static const field DORMANT_FIELDS[] = {
    FIELD(dormant, name, FIELD_NAME),
    FIELD(dormant, spawn, FIELD_TABLE, .required = true),
    END_OF_FIELDS,
};

static const field MISSION_FIELDS[] = {
    FIELD(mission, outcome, FIELD_NAME),
    FIELD(mission, objective, FIELD_NAME),
    FIELD(mission, goal, FIELD_NAME),
    FIELD(mission, listed_spawns, FIELD_INT),
    ARRAY_FIELD(mission, dormant, DORMANT_FIELDS),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, MISSION_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    mission *m = self;
    if (!record_read(in, saved, MISSION_FIELDS, m)) return false;
    ARRAY_EACH (dormant, each, &m->dormant)
        each->spawn = value_copy(&m->world->keep, each->spawn);
    return true;
}

static void draw(void *self, canvas *out) {
    const mission *m = self;
    const group *goal = places_group(&m->world->places, m->goal);
    if (goal && out->layers & SKULK_LAYER_THINGS) group_draw(goal, SKULK_STYLE_GOAL, out);
}

const system_type MISSION_SYSTEM = {.name = "mission", .save = save, .load = load, .draw = draw};
