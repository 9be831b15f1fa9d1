#include "sim/mission.h"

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

static const field MISSION_FIELDS[] = {
    FIELD(mission, outcome, FIELD_NAME),
    FIELD(mission, objective, FIELD_NAME),
    FIELD(mission, goal, FIELD_NAME),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, MISSION_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    return record_read(in, saved, MISSION_FIELDS, self);
}

static void draw(void *self, canvas *out) {
    const mission *m = self;
    const group *goal = entities_group(&m->world->entities, m->goal);
    if (goal && out->layers & SKULK_LAYER_THINGS) group_draw(goal, SKULK_STYLE_GOAL, out);
}

const system_type MISSION_SYSTEM = {.name = "mission", .save = save, .load = load, .draw = draw};
