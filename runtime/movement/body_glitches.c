#include "movement/body_glitches.h"

#include "movement/traveller.h"
#include "world/space.h"

enum { STUCK_TICKS = 4 * SKULK_TICKS_PER_SECOND, OVERLAP_TICKS = SKULK_TICKS_PER_SECOND };

typedef struct watch {
    double best_gained;
    int stuck_ticks;       /* since it last got nearer */
    bool in_wall;          /* at the end of the last tick */
    bool landed_in_wall;   /* by a teleport since then */
    vec2 checked_at;       /* a cache: `in_wall` holds for this position... */
    double checked_radius; /* ...and this radius, on a flat level; or it is 0 */
} watch;

struct body_glitches {
    world *world;
    steering *steering;
    ARRAY(watch) watches; /* by slot */
};

body_glitches *body_glitches_create(world *w, steering *s) {
    body_glitches *g = NEW(w->memory, body_glitches);
    g->world = w;
    g->steering = s;
    return g;
}

static void watch_progress(body_glitches *g, agent_id id) {
    watch *seen = &g->watches.items[slot_of(id)];
    const traveller *t = &g->steering->travellers.items[slot_of(id)];
    if (t->status != TRAVEL_GOING || t->overruled ||
        t->gained >= seen->best_gained + NOTABLE_GAIN) {
        seen->best_gained = t->gained;
        seen->stuck_ticks = 0;
    } else if (seen->stuck_ticks < STUCK_TICKS && ++seen->stuck_ticks == STUCK_TICKS) {
        world_glitch(g->world, GLITCH_STUCK, id);
    }
}

static bool is_in_wall(const world *w, const body *b) {
    return b->alive && b->kind == BODY_MOBILE && !b->hosted &&
           !space_fits(w, b->position, bulk_round(b->def->radius));
}

static void watch_walls(body_glitches *g, agent_id id) {
    watch *seen = &g->watches.items[slot_of(id)];
    const body *b = world_body(g->world, id);
    bool was_in_wall = seen->in_wall;
    double radius = b->alive && b->kind == BODY_MOBILE && !b->hosted ? b->def->radius : 0;
    if (radius == 0 || radius != seen->checked_radius || b->position.x != seen->checked_at.x ||
        b->position.y != seen->checked_at.y || g->world->storeys)
        seen->in_wall = is_in_wall(g->world, b);
    seen->checked_at = place_xy(b->position);
    seen->checked_radius = radius;
    if (!was_in_wall && (seen->in_wall || seen->landed_in_wall))
        world_glitch(g->world, GLITCH_IN_WALL, id);
    seen->landed_in_wall = false;
}

static void step(void *self) {
    body_glitches *g = self;
    EACH_SLOT (slot, g->world) {
        prefetch(&g->steering->travellers.items[world_slot_ahead(g->world, slot)].status);
        prefetch(&g->steering->travellers.items[world_slot_ahead(g->world, slot)].gained);
        watch_progress(g, g->world->agents.items[slot].id);
        watch_walls(g, g->world->agents.items[slot].id);
    }
    ARRAY_EACH (const overlap, pair, &g->steering->overlaps.pairs)
        if (pair->ticks == OVERLAP_TICKS + 1) world_glitch(g->world, GLITCH_OVERLAP, pair->first);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    body_glitches *g = self;
    array_extend(g->world->memory, &g->watches, g->world->agents.count);
    g->watches.items[slot_of(id)] = (watch){0};
}

static void agent_moved(void *self, agent_id id) {
    body_glitches *g = self;
    watch *seen = &g->watches.items[slot_of(id)];
    seen->landed_in_wall = is_in_wall(g->world, world_body(g->world, id));
    seen->checked_radius = 0;
    seen->best_gained = steering_gained(g->steering, id);
}

static void cell_changed(void *self, cell at) {
    (void)at;
    body_glitches *g = self;
    ARRAY_EACH (watch, seen, &g->watches)
        seen->checked_radius = 0;
}

static void level_changed(void *self, bool regridded) {
    if (regridded) cell_changed(self, (cell){0, 0});
}

static const field WATCH_FIELDS[] = {
    FIELD(watch, best_gained, FIELD_NUMBER),
    FIELD(watch, stuck_ticks, FIELD_INT, .max = STUCK_TICKS),
    FIELD(watch, in_wall, FIELD_BOOL),
    FIELD(watch, landed_in_wall, FIELD_BOOL),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    const body_glitches *g = self;
    world_save_slots(g->world, out, "watches", WATCH_FIELDS, g->watches.items, sizeof(watch));
}

static bool load(void *self, const reader *in, const value *saved) {
    body_glitches *g = self;
    array_extend(g->world->memory, &g->watches, g->world->agents.count);
    return world_load_slots(g->world, in, value_get(saved, "watches"), WATCH_FIELDS,
                            g->watches.items, sizeof(watch));
}

const system_type BODY_GLITCHES_SYSTEM = {
    .name = "body_glitches",
    .step = step,
    .save = save,
    .load = load,
    .agent_added = agent_added,
    .agent_moved = agent_moved,
    .cell_changed = cell_changed,
    .level_changed = level_changed,
};
