#include "senses/lights.h"

#include "senses/lights_draw.h"
#include "world/lamps.h"
#include "world/space.h"

enum { DRAWN_RAYS = 32 };

/* Metres by which the end of a beam is kept out of the wall that it falls on. */
static const double STAND_OFF = 0.05;

/* An archetype's `flashlight`. */
typedef struct flashlight_def {
    double range, angle;
    double least_ahead; /* the cosine of half the angle */
} flashlight_def;

typedef struct dark_group {
    const group *area;
    box bounds;
} dark_group;

struct lights {
    world *world;
    const flashlight_def *archetypes;
    ARRAY(bool) lit; /* by slot */
    ARRAY(dark_group) dark;
    bool surveyed;
};

lights *lights_create(world *w) {
    lights *all = NEW(w->memory, lights);
    all->world = w;
    return all;
}

/* A level's groups are laid out before its first agent. */
static void survey(lights *all) {
    if (all->surveyed) return;
    all->surveyed = true;
    ARRAY_EACH (const group, each, &all->world->entities.groups)
        if (each->light < 1 || each->lamp)
            array_push(all->world->memory, &all->dark, (dark_group){each, group_bounds(each)});
}

static void level_changed(void *self, bool regridded) {
    (void)regridded;
    lights *all = self;
    all->surveyed = false;
    all->dark.count = 0;
    survey(all);
}

static double ambient(const lights *all, place at, bool with_lit_groups) {
    double darkest = isnan(all->world->light) ? 1 : all->world->light, brightest_lamp = 0;
    ARRAY_EACH (const dark_group, each, &all->dark) {
        if (!box_overlaps(each->bounds, box_near(at, 0)) ||
            !space_in_group(all->world, each->area, at))
            continue;
        if (each->area->lamp)
            brightest_lamp = max_of(brightest_lamp, each->area->light);
        else
            darkest = min_of(darkest, each->area->light);
    }
    return with_lit_groups ? max_of(darkest, brightest_lamp) : darkest;
}

double lights_level(const lights *all, place at) {
    double light = ambient(all, at, true);
    return light < 1 ? min_of(light + light_map_at(&all->world->lamps->light, at), 1) : 1;
}

double lights_added(const lights *all, place at) {
    return lights_level(all, at) - ambient(all, at, false);
}

double lights_on_body(const lights *all, agent_id id) {
    return lights_on(all, id) ? 1 : lights_level(all, world_body(all->world, id)->position);
}

bool lights_matter(const lights *all) {
    return all->world->entities.lamps.count > 0 || !isnan(all->world->light);
}

void lights_switch(lights *all, agent_id id, bool on) {
    all->lit.items[slot_of(id)] = on;
}

bool lights_on(const lights *all, agent_id id) {
    return all->lit.items[slot_of(id)] && world_body(all->world, id)->alive;
}

static const flashlight_def *flashlight_of(const lights *all, agent_id id) {
    return &all->archetypes[world_agent(all->world, id)->archetype_index];
}

bool lights_beam_covers(const lights *all, agent_id id, place eye, vec2 gaze, place at) {
    if (!lights_on(all, id)) return false;
    const flashlight_def *def = flashlight_of(all, id);
    vec2 offset = place_sub(at, eye);
    return place_distance(eye, at) <= def->range &&
           vec2_dot(offset, gaze) >= vec2_length(offset) * def->least_ahead;
}

static place ray_end(const lights *all, agent_id id, double off_gaze) {
    const body *b = world_body(all->world, id);
    double range = flashlight_of(all, id)->range;
    vec2 direction = vec2_from_angle(b->gaze + off_gaze);
    space_line line = {b->position, place_along(b->position, direction, range), body_eye(b),
                       body_eye(b)};
    double reach = range * space_reach(all->world, line, RAY_SIGHT);
    return place_along(b->position, direction, max_of(reach - STAND_OFF, 0));
}

place lights_beam_end(const lights *all, agent_id id) {
    return ray_end(all, id, 0);
}

static void draw_beam(const lights *all, agent_id id, canvas *out) {
    const flashlight_def *def = flashlight_of(all, id);
    place torch = world_body(all->world, id)->position;
    if (!box_overlaps(out->view, box_near(torch, def->range))) return;
    canvas_begin(
        out, (skulk_shape){
                 .kind = SKULK_SHAPE_FAN, .style = SKULK_STYLE_BEAM, .owner = {id}, .amount = 1});
    canvas_point(out, torch);
    for (int i = 0; i <= DRAWN_RAYS; i++)
        canvas_point(out, ray_end(all, id, def->angle * ((double)i / DRAWN_RAYS - 0.5)));
}

static void draw_groups(const world *w, canvas *out) {
    ARRAY_EACH (const group, each, &w->entities.groups) {
        if ((each->light >= 1 && !each->lamp) || !box_overlaps(out->view, group_bounds(each)))
            continue;
        group_draw(each, each->lamp ? SKULK_STYLE_LAMP : SKULK_STYLE_DARK, out);
        out->shapes.items[out->shapes.count - 1].amount =
            each->lamp ? each->light : 1 - each->light;
    }
}

static void draw(void *self, canvas *out) {
    const lights *all = self;
    const world *w = all->world;
    if (!(out->layers & SKULK_LAYER_THINGS)) return;
    if (lights_matter(all))
        lights_draw_cells(all, w, out);
    else
        draw_groups(w, out);
    EACH_DRAWN_SLOT (slot, out)
        if (lights_on(all, w->agents.items[slot].id)) draw_beam(all, w->agents.items[slot].id, out);
}

/* ---- Rules and saving ---- */

static const field FLASHLIGHT_FIELDS[] = {
    FIELD(flashlight_def, range, FIELD_NUMBER, .required = true, .min = 0, .max = 1000),
    FIELD(flashlight_def, angle, FIELD_NUMBER, .required = true, .min = 0, .max = 360),
    END_OF_FIELDS,
};

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    flashlight_def *defs = definitions_read_each(scripts, scripts->archetypes, "flashlight",
                                                 FLASHLIGHT_FIELDS, sizeof(flashlight_def));
    for (int i = 0; defs && i < value_count(scripts->archetypes); i++)
        defs[i].least_ahead = vec2_from_angle(defs[i].angle / 2).x;
    return defs;
}

static void adopt(void *self, const void *rules) {
    ((lights *)self)->archetypes = rules;
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    lights *all = self;
    survey(all);
    array_extend(all->world->memory, &all->lit, slot_of(id) + 1);
    lights_switch(all, id, false);
}

static void save(void *self, writer *out) {
    const lights *all = self;
    const world *w = all->world;
    write_table(out, "lit");
    EACH_SLOT (slot, w)
        if (all->lit.items[slot]) write_agent(out, NULL, w->agents.items[slot].id);
    write_end(out);
}

static bool load(void *self, const reader *in, const value *saved) {
    lights *all = self;
    survey(all);
    array_extend(in->memory, &all->lit, all->world->agents.count);
    VALUE_EACH (entry, value_get(saved, "lit")) {
        agent_id id = NOBODY;
        if (!field_read(in, entry, AGENT_ITEMS, &id)) return false;
        if (!world_has(all->world, id))
            return value_fail(entry, in->problem, "a flashlight has nobody to hold it");
        lights_switch(all, id, true);
    }
    return true;
}

static const char *const ARCHETYPE_KEYS[] = {"flashlight", NULL};

const system_type LIGHTS_SYSTEM = {
    .name = "lights",
    .save = save,
    .load = load,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .agent_added = agent_added,
    .level_changed = level_changed,
};
