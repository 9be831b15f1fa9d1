#include "sim/mission.h"

mission *mission_create(world *w, const items *things) {
    mission *m = NEW(w->memory, mission);
    m->world = w;
    m->items = things;
    return m;
}

void mission_finish(mission *m, name outcome) {
    if (m->outcome) return;
    m->outcome = outcome;
    world_log(m->world, (event){world_name(m->world, "finished"), .detail = outcome});
}

static const field MISSION_FIELDS[] = {
    FIELD(mission, outcome, FIELD_NAME),
    FIELD_AS("objective", mission, objective.text, FIELD_NAME),
    FIELD_AS("goal", mission, objective.reach, FIELD_NAME),
    FIELD_AS("use", mission, objective.use, FIELD_NAME),
    FIELD_AS("take", mission, objective.take, FIELD_NAME),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, MISSION_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    return record_read(in, saved, MISSION_FIELDS, self);
}

static void point_out(place at, canvas *out) {
    canvas_mark(
        out, (skulk_shape){.kind = SKULK_SHAPE_RING, .style = SKULK_STYLE_GOAL, .radius = 0.8}, at);
}

static void draw(void *self, canvas *out) {
    const mission *m = self;
    if (!(out->layers & SKULK_LAYER_THINGS)) return;
    const group *area = entities_group(&m->world->entities, m->objective.reach);
    if (area) group_draw(area, SKULK_STYLE_GOAL, out);
    ARRAY_EACH (const point, each, &m->world->entities.points)
        if (each->name && each->name == m->objective.use) point_out(each->at, out);
    int count;
    const item *lying = items_lying(m->items, &count);
    for (int i = 0; i < count; i++)
        if (lying[i].kind == m->objective.take) point_out(lying[i].at, out);
}

const system_type MISSION_SYSTEM = {.name = "mission", .save = save, .load = load, .draw = draw};
