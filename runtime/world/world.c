#include "world/world.h"

#include "world/space.h"

const char *const GLITCH_WORDS[] = {
    "stuck",     "in_wall",   "overlap",   "flip_flop",  "friendly_fire",
    "bad_cover", "oblivious", "stand_off", "unanswered", "no_progress",
    "self_harm", "pile_up",   NULL};

world *world_create(memory *owner, names *table) {
    world *w = NEW(owner, world);
    w->memory = w->keep.memory = w->pending.data.memory = w->log.data.memory = owner;
    w->names = table;
    return w;
}

void world_post(world *w, event e) {
    event_list_add(&w->pending, e, NULL);
    world_log(w, e);
}

void world_log(world *w, event e) {
    event_list_add(&w->log, e, NULL);
}

void world_glitch(world *w, glitch_kind kind, agent_id id) {
    w->glitches[kind]++;
    world_log(w, (event){.kind = world_name(w, "glitch"),
                         .detail = world_name(w, GLITCH_WORDS[kind]),
                         .agent = id,
                         .at = world_body(w, id)->position});
}

bool world_check_point(const world *w, place at, const value *asker, problem *out) {
    const grid *map = w->grid;
    return space_contains(w, at) ||
           value_fail(asker, out, "(%g, %g) is off the map, which is %g by %g m", at.x, at.y,
                      map->width * map->cell_size, map->height * map->cell_size);
}

void world_save_slots(const world *w, writer *out, const char *key, const field *fields,
                      const void *items, size_t item_size) {
    write_table(out, key);
    EACH_SLOT (slot, w)
        record_write(out, NULL, fields, (const char *)items + (size_t)slot * item_size);
    write_end(out);
}

bool world_expect_slots(const world *w, const reader *in, const value *saved) {
    return value_count(saved) == w->population ||
           value_fail(saved, in->problem, "%d records are saved for %d agents", value_count(saved),
                      w->population);
}

bool world_load_slots(const world *w, const reader *in, const value *saved, const field *fields,
                      void *items, size_t item_size) {
    if (!world_expect_slots(w, in, saved)) return false;
    const value *entry = value_first(saved);
    EACH_SLOT (slot, w) {
        if (!record_read(in, entry, fields, (char *)items + (size_t)slot * item_size)) return false;
        entry = entry->next;
    }
    return true;
}
