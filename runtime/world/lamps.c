#include "world/lamps.h"

#include "world/space.h"

#include <stdio.h>

lamps *lamps_create(world *w) {
    lamps *all = w->lamps = NEW(w->memory, lamps);
    all->world = w;
    all->light.world = w;
    return all;
}

static const lamp *lamp_of(const lamps *all, int index) {
    return &all->world->entities.lamps.items[index];
}

bool lamps_is_called(const lamps *all, int index, name word) {
    return all->states.items[index].name == word || lamp_of(all, index)->circuit == word;
}

bool lamps_check(const lamps *all, name word, const value *asker, problem *out) {
    for (int i = 0; i < all->states.count; i++)
        if (lamps_is_called(all, i, word)) return true;
    suggestion hint = {.typed = word};
    for (int i = 0; i < all->states.count; i++) {
        suggestion_offer(&hint, all->states.items[i].name);
        if (lamp_of(all, i)->circuit) suggestion_offer(&hint, lamp_of(all, i)->circuit);
    }
    value_fail(asker, out, "the level has no lamp or circuit \"%s\".", word);
    suggestion_append(&hint, out);
    return false;
}

static void relight(lamps *all, int index) {
    const lamp_state *state = &all->states.items[index];
    light_map_shine(&all->light, index, state->on && !state->broken);
}

static bool announce(lamps *all, int index, const char *kind, agent_id by) {
    const lamp_state *state = &all->states.items[index];
    relight(all, index);
    world_post(all->world, (event){world_name(all->world, kind), state->name, by, .at = state->at});
    return true;
}

bool lamps_switch(lamps *all, int index, bool on, agent_id by) {
    if (all->states.items[index].on == on) return false;
    all->states.items[index].on = on;
    return announce(all, index, on ? "lamp_on" : "lamp_off", by);
}

bool lamps_break(lamps *all, int index, bool broken, agent_id by) {
    if (all->states.items[index].broken == broken) return false;
    all->states.items[index].broken = broken;
    return announce(all, index, broken ? "lamp_broken" : "lamp_mended", by);
}

/* Like a body, a lamp is as wide a target at any height from its floor up. */
static bool is_struck(const world *w, const lamp *hung, const lamp_blow *hit) {
    vec2 line = place_sub(hit->to, hit->from);
    double squared = vec2_dot(line, line);
    double share = squared > 0 ? vec2_dot(place_sub(hung->at, hit->from), line) / squared : 0;
    if (share < 0 || share > 1) return false;
    place nearest = place_lerp(hit->from, hit->to, share);
    if (hung->size == 0 || vec2_length(place_sub(nearest, hung->at)) > hung->size + hit->splash)
        return false;
    double top = lamp_height(w, hung), height = nearest.z + hit->height - hung->at.z;
    return height >= 0 && height <= max_of(top, hit->height) + hung->size &&
           space_clear(w, (space_line){nearest, hung->at, hit->height, top}, RAY_SHOT);
}

void lamps_strike(lamps *all, const lamp_blow *hit) {
    world *w = all->world;
    for (int i = 0; i < all->states.count; i++) {
        const lamp_state *state = &all->states.items[i];
        if (state->broken || !is_struck(w, lamp_of(all, i), hit)) continue;
        writer data = {.memory = w->memory};
        write_table(&data, NULL);
        write_string(&data, "with", hit->with);
        write_end(&data);
        event news = {world_name(w, "lamp_hit"), state->name, hit->by, .at = state->at,
                      .data_size = (int)data.size};
        event_list_add(&w->pending, news, data.bytes);
        event_list_add(&w->log, news, data.bytes);
        writer_free(&data);
    }
}

/* ---- The level, and saving ---- */

/* Lists the lamps afresh, as the level has them. */
static void survey(lamps *all) {
    world *w = all->world;
    name_map taken = {0};
    all->states.count = 0;
    light_map_reset(&all->light);
    ARRAY_EACH (const lamp, each, &w->entities.lamps) {
        name called = each->name;
        while (!called || name_map_get(&taken, called) >= 0) {
            char text[NAME_LONGEST + 1];
            snprintf(text, sizeof text, "%d:%.180s", all->states.count + 1,
                     called ? called : "lamp");
            called = world_name(w, text);
        }
        name_map_set(w->memory, &taken, called, 0);
        array_push(w->memory, &all->states,
                   (lamp_state){called, each->on, false, each->name, each->at, each->on});
    }
    memory_free(w->memory, taken.entries);
}

/* One with a name of its own may have moved. Any other is known by its place. */
static bool is_same_lamp(const lamp_state *old, const lamp_state *next) {
    return old->written == next->written &&
           ((old->name == old->written && next->name == next->written) ||
            place_distance(old->at, next->at) < 0.001);
}

/* What play has done to a lamp stays, unless the level now switches it otherwise. */
static void level_changed(void *self, bool regridded) {
    (void)regridded;
    lamps *all = self;
    lamp_states before = all->states;
    all->states = (lamp_states){0};
    survey(all);
    ARRAY_EACH (const lamp_state, old, &before) {
        for (int i = 0; (old->broken || old->on != old->was_on) && i < all->states.count; i++) {
            lamp_state *next = &all->states.items[i];
            if (!is_same_lamp(old, next) || old->was_on != next->was_on) continue;
            next->on = old->on;
            next->broken = old->broken;
            break;
        }
    }
    array_free(all->world->memory, &before);
    for (int i = 0; i < all->states.count; i++)
        relight(all, i);
}

static const field STATE_FIELDS[] = {
    FIELD(lamp_state, on, FIELD_BOOL),
    FIELD(lamp_state, broken, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field AMBIENT_FIELDS[] = {
    FIELD(world, light, FIELD_NUMBER, .min = 0, .max = 1, .fallback = NAN),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    const lamps *all = self;
    record_write_fields(out, AMBIENT_FIELDS, all->world);
    if (all->states.count == 0) return;
    write_table(out, "states");
    ARRAY_EACH (const lamp_state, each, &all->states)
        record_write(out, NULL, STATE_FIELDS, each);
    write_end(out);
}

static bool load(void *self, const reader *in, const value *saved) {
    lamps *all = self;
    const value *states = value_get(saved, "states");
    survey(all);
    if (!record_read_some(in, saved, AMBIENT_FIELDS, all->world)) return false;
    if (value_count(states) != all->states.count)
        return value_fail(saved, in->problem, "they are not those of the level");
    int index = 0;
    VALUE_EACH (entry, states) {
        if (!record_read(in, entry, STATE_FIELDS, &all->states.items[index])) return false;
        relight(all, index++);
    }
    return true;
}

/* ---- Commands ---- */

typedef struct lamp_order {
    name lamp;
    const value *on, *broken;
} lamp_order;

static bool set_lamp(void *self, const reader *in, const value *arguments) {
    static const field FIELDS[] = {
        FIELD(lamp_order, lamp, FIELD_NAME, .required = true),
        FIELD(lamp_order, on, FIELD_VALUE),
        FIELD(lamp_order, broken, FIELD_VALUE),
        END_OF_FIELDS,
    };
    lamps *all = self;
    lamp_order order;
    lamp_state wanted;
    if (!record_read_some(in, arguments, FIELDS, &order) ||
        !record_read_some(in, arguments, STATE_FIELDS, &wanted) ||
        !lamps_check(all, order.lamp, arguments, in->problem))
        return false;
    for (int i = 0; i < all->states.count; i++) {
        if (!lamps_is_called(all, i, order.lamp)) continue;
        if (order.on) lamps_switch(all, i, wanted.on, NOBODY);
        if (order.broken) lamps_break(all, i, wanted.broken, NOBODY);
    }
    return true;
}

static const command_type COMMANDS[] = {{"set_lamp", set_lamp}, {NULL, NULL}};
static const char *const EVENTS[] = {"lamp_on",     "lamp_off",    "lamp_hit",
                                     "lamp_broken", "lamp_mended", NULL};

const system_type LAMPS_SYSTEM = {
    .name = "lamps",
    .save = save,
    .load = load,
    .level_changed = level_changed,
    .commands = COMMANDS,
    .events = EVENTS,
};
