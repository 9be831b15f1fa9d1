#include "movement/doors.h"

#include "base/curve.h"
#include "base/number_map.h"
#include "grid/touch.h"
#include "movement/access.h"
#include "world/agents.h"
#include "world/footing.h"
#include "world/map.h"
#include "world/space.h"

/* For so long, a door can be seen to be moving. */
static const double SWING_SECONDS = 0.8;

enum { RETRY_TICKS = 30 };

/* Metres: how far a body may sink into a shut door, and how clear of one it must be to shut it. */
static const double GIVE = 0.02, CLEARANCE = 0.05;

/* An archetype's `doors`. */
typedef struct door_manners {
    double reach, delay, shut_after;
    name sound;
    curve carry;
} door_manners;

/* A door that somebody is opening, or has left to swing shut. */
typedef struct swing {
    cell at;
    int storey;
    agent_id by;
    int due;
    bool opening;
    double speed; /* at which it was approached */
} swing;

/* Who last opened or shut a door, which is known by the first of its cells. */
typedef struct mover {
    int cell; /* counting on through the storeys */
    agent_id by;
} mover;

/* All the cells of one door. */
typedef struct leaf {
    const grid *map;
    ARRAY(cell) cells;
    number_map listed;
    place centre;
    int first; /* as in a mover */
} leaf;

struct doors {
    world *world;
    steering *steering;
    const system_list *systems;
    const door_manners *rules; /* by archetype */
    ARRAY(swing) swings;
    ARRAY(mover) movers; /* in order of cell */
    door_list views;
    number_map viewed;
    neighbour_list near;
    leaf found; /* the latest that was asked for */
};

doors *doors_create(world *w, steering *s, const system_list *systems) {
    doors *all = NEW(w->memory, doors);
    *all = (doors){w, s, systems, .viewed.memory = w->memory, .found.listed.memory = w->memory};
    return all;
}

static double gap_to(const grid *map, cell at, place from) {
    box square = box_around(grid_centre(map, at), map->cell_size / 2);
    return vec2_distance(place_xy(from), (vec2){clamp(from.x, square.min.x, square.max.x),
                                                clamp(from.y, square.min.y, square.max.y)});
}

static void join_leaf(doors *all, const terrain *kind, cell at) {
    const grid *map = all->found.map;
    if (!grid_contains(map, at) || grid_terrain(map, at) != kind) return;
    uint32_t *listed = number_map_slot(&all->found.listed, (uint32_t)(at.y * map->width + at.x));
    if (*listed == NUMBER_UNSET) array_push(all->world->memory, &all->found.cells, at);
    *listed = 1;
}

static int cell_number(const grid *map, cell at) {
    return (map->storey * map->height + at.y) * map->width + at.x;
}

/* It lasts until the next call. */
static const leaf *leaf_at(doors *all, const grid *map, cell first) {
    const terrain *kind = grid_terrain(map, first);
    leaf *door = &all->found;
    door->map = map;
    door->cells.count = 0;
    number_map_reset(&door->listed, 0);
    join_leaf(all, kind, first);
    vec2 sum = {0, 0};
    door->first = cell_number(map, first);
    for (int i = 0; i < door->cells.count; i++) {
        cell at = door->cells.items[i];
        for (int step = -1; step <= 1; step += 2) {
            join_leaf(all, kind, (cell){at.x + step, at.y});
            join_leaf(all, kind, (cell){at.x, at.y + step});
        }
        sum = vec2_add(sum, grid_centre(map, at));
        door->first = min_int(door->first, cell_number(map, at));
    }
    door->centre = point_place(map, vec2_scale(sum, 1.0 / door->cells.count));
    return door;
}

/* Where in the list a door's mover is, or would go. */
static int mover_index(const doors *all, const leaf *door) {
    int low = 0;
    for (int high = all->movers.count; low < high;) {
        int middle = (low + high) / 2;
        if (all->movers.items[middle].cell < door->first)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static mover *mover_of(const doors *all, const leaf *door) {
    int index = mover_index(all, door);
    return index < all->movers.count && all->movers.items[index].cell == door->first
               ? &all->movers.items[index]
               : NULL;
}

static void note_mover(doors *all, const leaf *door, agent_id by) {
    int index = mover_index(all, door);
    if (!mover_of(all, door)) {
        array_push(all->world->memory, &all->movers, (mover){0});
        for (int i = all->movers.count - 1; i > index; i--)
            all->movers.items[i] = all->movers.items[i - 1];
    }
    all->movers.items[index] = (mover){door->first, by};
}

/* ---- Looking at them ---- */

static place face_of(const leaf *door, place from) {
    const double gap = 0.05;
    box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    ARRAY_EACH (const cell, at, &door->cells) {
        box square = box_around(grid_centre(door->map, *at), door->map->cell_size / 2 + gap);
        bounds.min = (vec2){min_of(bounds.min.x, square.min.x), min_of(bounds.min.y, square.min.y)};
        bounds.max = (vec2){max_of(bounds.max.x, square.max.x), max_of(bounds.max.y, square.max.y)};
    }
    /* It is set in a wall, so of the two sides that the agent is on, one may be walled up. */
    place beside = door->centre, before = door->centre;
    beside.x = clamp(from.x, bounds.min.x, bounds.max.x);
    before.y = clamp(from.y, bounds.min.y, bounds.max.y);
    cell tried = cell_under(door->map, beside);
    return beside.x != from.x && !grid_opaque(door->map, tried) ? beside : before;
}

static void view_door(doors *all, const grid *map, cell at, place from, double range) {
    if (number_map_get(&all->viewed, (uint32_t)cell_number(map, at)) != NUMBER_UNSET) return;
    const leaf *door = leaf_at(all, map, at);
    ARRAY_EACH (const cell, each, &door->cells)
        *number_map_slot(&all->viewed, (uint32_t)cell_number(map, *each)) = 1;
    if (place_distance(door->centre, from) > range) return;
    const mover *last = mover_of(all, door);
    int shuts_to = grid_terrain(map, at)->shuts_to;
    array_push(all->world->memory, &all->views,
               (door_view){door->centre, face_of(door, from),
                           shuts_to ? shuts_to : map->symbols[at.y * map->width + at.x],
                           shuts_to != 0, map_level_terrain(all->world, map, at)->shuts_to != 0,
                           last ? last->by : NOBODY});
}

const door_list *doors_near(doors *all, agent_id id, double range, int64_t *cells) {
    place from = world_body(all->world, id)->position;
    box area = box_near(from, range);
    all->views.count = 0;
    number_map_reset(&all->viewed, 0);
    for (int storey = 0; storey < world_storey_count(all->world); storey++) {
        const grid *map = world_storey(all->world, storey);
        cell first = grid_cell_at(map, area.min), last = grid_cell_at(map, area.max);
        for (cell at = {0, max_int(first.y, 0)}; at.y <= min_int(last.y, map->height - 1); at.y++)
            for (at.x = max_int(first.x, 0); at.x <= min_int(last.x, map->width - 1); at.x++)
                if (terrain_is_door(grid_terrain(map, at))) view_door(all, map, at, from, range);
        *cells += (int64_t)(last.x - first.x + 1) * (last.y - first.y + 1);
    }
    return &all->views;
}

/* ---- Opening and shutting ---- */

static const door_manners *manners_of(const doors *all, agent_id id) {
    return &all->rules[world_agent(all->world, id)->archetype_index];
}

static bool is_at(const swing *due, const grid *map, cell at) {
    return due->storey == map->storey && cell_equal(due->at, at);
}

/* The dead hold a door open too. */
static bool is_obstructed(doors *all, const leaf *door) {
    const world *w = all->world;
    ARRAY_EACH (const cell, at, &door->cells) {
        world_near(all->world, cell_place(door->map, *at), space_grain(w) + WIDEST_RADIUS,
                   &all->near);
        ARRAY_EACH (const neighbour, each, &all->near) {
            const body *b = &w->bodies.items[each->slot];
            if (b->def->kind == BODY_MOBILE && world_grid_at(w, b->position) == door->map &&
                gap_to(door->map, *at, b->position) < b->def->radius + CLEARANCE)
                return true;
        }
    }
    return false;
}

static bool is_barred(const doors *all, agent_id id, const grid *map, cell at) {
    return access_bars(world_agent(all->world, id), map->symbols[at.y * map->width + at.x]);
}

/* Asks the rules afresh, and tells the agent of a refusal. */
static bool may_open(doors *all, agent_id id, const grid *map, cell at) {
    access_review(all->steering, id);
    if (!is_barred(all, id, map, at)) return true;
    access_refuse_door(all->steering, id, map->symbols[at.y * map->width + at.x],
                       cell_place(map, at));
    return false;
}

static bool bars_anybody(const doors *all, const leaf *door) {
    const world *w = all->world;
    if (!world_guards_doors(w)) return false;
    EACH_SLOT (slot, w)
        if (is_barred(all, w->agents.items[slot].id, door->map, door->cells.items[0])) return true;
    return false;
}

static void announce(const doors *all, const leaf *door) {
    ARRAY_EACH (const cell, at, &door->cells)
        ARRAY_EACH (const system_entry, each, all->systems)
            if (each->type->cell_changed) each->type->cell_changed(each->self, *at);
}

/* `by` may be gone. Whatever was due for the door is dropped. */
static void turn(doors *all, const leaf *door, agent_id by) {
    world *w = all->world;
    const terrain *was = grid_terrain(door->map, door->cells.items[0]);
    bool was_wall = bars_anybody(all, door);
    ARRAY_EACH (const cell, at, &door->cells) {
        map_set_cell(w, door->map->storey, *at, (uint8_t)(was->opens_to | was->shuts_to));
        for (int i = all->swings.count - 1; i >= 0; i--)
            if (is_at(&all->swings.items[i], door->map, *at)) array_remove(&all->swings, i);
    }
    note_mover(all, door, by);
    if (was_wall || bars_anybody(all, door)) announce(all, door);
    name kind = world_name(w, was->opens_to ? "door_opened" : "door_shut");
    world_post(w, (event){kind, .agent = world_has(w, by) ? by : NOBODY, .at = door->centre});
    if (world_has(w, by))
        world_show(w, (spectacle){kind, door->centre, by, .radius = space_grain(w)}, SWING_SECONDS);
}

/* The sound comes from the agent's side, or a door that shuts would muffle itself. */
static void creak(doors *all, agent_id by, double speed) {
    const door_manners *how = manners_of(all, by);
    double carry = how->sound ? curve_at(&how->carry, speed) : 0;
    if (carry > 0)
        world_sound(all->world,
                    (sound){how->sound, world_body(all->world, by)->position, carry, .maker = by});
}

static void push_open(doors *all, const grid *map, cell at, agent_id by, double speed) {
    world *w = all->world;
    turn(all, leaf_at(all, map, at), by);
    creak(all, by, speed);
    double after = manners_of(all, by)->shut_after;
    if (after > 0)
        array_push(w->memory, &all->swings,
                   (swing){at, map->storey, by, .due = world_tick_in(w, after)});
}

/* The nearest cell within a body's reach that is a door, or with `shut` a shut one. */
static bool find_door(const grid *map, const body *b, double arm, bool shut, cell *found) {
    place from = b->position;
    box area = box_near(from, arm);
    cell first = grid_cell_at(map, area.min), last = grid_cell_at(map, area.max);
    bool any = false;
    for (cell at = {0, max_int(first.y, 0)}; at.y <= min_int(last.y, map->height - 1); at.y++) {
        for (at.x = max_int(first.x, 0); at.x <= min_int(last.x, map->width - 1); at.x++) {
            const terrain *ground = grid_terrain(map, at);
            if (!(shut ? ground->opens_to : terrain_is_door(ground))) continue;
            double gap = gap_to(map, at, from);
            if (gap >= arm ||
                !touch_reaches_cell(map, place_xy(from), at,
                                    from.z - grid_floor_near(map, place_xy(from)) + body_hand(b)))
                continue;
            arm = gap;
            *found = at;
            any = true;
        }
    }
    return any;
}

door_use doors_use(doors *all, agent_id id, double arm) {
    const body *b = world_body(all->world, id);
    const grid *map = world_grid_at(all->world, b->position);
    cell at;
    if (!find_door(map, b, arm, false, &at)) return DOOR_UNTOUCHED;
    if (grid_shut_door(map, at)) {
        if (!may_open(all, id, map, at)) return DOOR_BARRED;
        push_open(all, map, at, id, vec2_length(b->velocity));
        return DOOR_OPENED;
    }
    const leaf *door = leaf_at(all, map, at);
    if (is_obstructed(all, door)) return DOOR_UNTOUCHED;
    turn(all, door, id);
    creak(all, id, vec2_length(b->velocity));
    return DOOR_SHUT;
}

/* ---- The system ---- */

static void wait_at(doors *all, const grid *map, cell at, agent_id id, double speed) {
    ARRAY_EACH (const swing, each, &all->swings)
        if (each->opening && is_at(each, map, at) &&
            (each->by == id || !world_has(all->world, each->by) ||
             !is_barred(all, each->by, map, at)))
            return;
    int due = world_tick_in(all->world, manners_of(all, id)->delay);
    array_push(all->world->memory, &all->swings, (swing){at, map->storey, id, due, true, speed});
}

/* Whether the first barrier within `metres` along a velocity is a shut door. */
static bool is_door_ahead(const world *w, place from, vec2 velocity, double metres, cell *found) {
    vec2 way = vec2_unit(velocity);
    const grid *map = world_grid_at(w, from);
    double share = ray_reach(
        map, (ray){place_xy(from), vec2_along(place_xy(from), way, metres), 0, 0}, RAY_TOUCH);
    *found = cell_under(map, place_along(from, way, share * metres + map->cell_size / 1000));
    return share < 1 && grid_shut_door(map, *found);
}

static void meet_doors(doors *all, int slot) {
    world *w = all->world;
    const body *b = &w->bodies.items[slot];
    const grid *map = world_grid_at(w, b->position);
    agent_id id = w->agents.items[slot].id;
    vec2 *wanted = &w->intents.items[slot].velocity;
    double speed = max_of(vec2_length(*wanted), vec2_length(b->velocity));
    double stride = vec2_length(b->velocity) * TICK_SECONDS, radius = b->def->radius;
    cell at;
    /* One that is small and fast could otherwise be through a thin door between two ticks. */
    bool bursts =
        find_door(map, b, radius - GIVE, true, &at) ||
        (stride > radius - GIVE && is_door_ahead(w, b->position, b->velocity, stride, &at));
    if (bursts && !is_barred(all, id, map, at) && may_open(all, id, map, at))
        push_open(all, map, at, id, speed);
    if ((wanted->x == 0 && wanted->y == 0) ||
        !is_door_ahead(w, b->position, *wanted, radius + manners_of(all, id)->reach, &at))
        return;
    /* A player tries the handle, and so learns what is wrong. */
    bool barred = is_barred(all, id, map, at);
    if (!barred || world_archetype(w, id)->playable) wait_at(all, map, at, id, speed);
    if (!barred) *wanted = (vec2){0, 0};
}

static void finish(doors *all, swing due) {
    world *w = all->world;
    if (due.storey >= world_storey_count(w)) return;
    const grid *map = world_storey(w, due.storey);
    if (!grid_contains(map, due.at)) return;
    if (due.opening && grid_shut_door(map, due.at) && world_alive(w, due.by) &&
        may_open(all, due.by, map, due.at))
        push_open(all, map, due.at, due.by, due.speed);
    if (due.opening || !grid_terrain(map, due.at)->shuts_to) return;
    const leaf *door = leaf_at(all, map, due.at);
    due.due = w->tick + RETRY_TICKS;
    if (is_obstructed(all, door))
        array_push(w->memory, &all->swings, due);
    else
        turn(all, door, due.by);
}

static void step(void *self) {
    doors *all = self;
    const world *w = all->world;
    for (int i = 0; i < all->swings.count; i++) {
        swing each = all->swings.items[i];
        if (each.due > w->tick) continue;
        array_remove(&all->swings, i);
        finish(all, each);
        i = -1; /* that may have dropped others */
    }
    for (int slot = 0; space_has_shut_doors(w) && slot < w->bodies.count; slot++)
        if (w->bodies.items[slot].alive && w->bodies.items[slot].kind == BODY_MOBILE)
            meet_doors(all, slot);
}

static const field MANNERS_FIELDS[] = {
    FIELD(door_manners, reach, FIELD_NUMBER, .min = 0, .max = 2),
    FIELD(door_manners, delay, FIELD_NUMBER, .min = 0, .max = 2),
    FIELD(door_manners, shut_after, FIELD_NUMBER, .min = 0, .max = 3600),
    FIELD(door_manners, sound, FIELD_NAME),
    FIELD(door_manners, carry, FIELD_CURVE, .required = true, .min = 0, .max = 100),
    END_OF_FIELDS,
};

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    VALUE_EACH (archetype, scripts->archetypes) {
        const value *noise = value_get(value_get(archetype, "doors"), "sound");
        if (value_is(noise, VALUE_STRING) &&
            !definitions_find(scripts, "sounds", "sound", noise->text, noise))
            return NULL;
    }
    return definitions_read_each(scripts, scripts->archetypes, "doors", MANNERS_FIELDS,
                                 sizeof(door_manners));
}

static void adopt(void *self, const void *rules) {
    ((doors *)self)->rules = rules;
}

static const field SWING_FIELDS[] = {
    FIELD_AS("column", swing, at.x, FIELD_INT, .min = 0, .max = GRID_LARGEST_SIDE),
    FIELD_AS("row", swing, at.y, FIELD_INT, .min = 0, .max = GRID_LARGEST_SIDE),
    FIELD(swing, storey, FIELD_INT, .min = 0, .max = MOST_STOREYS - 1),
    FIELD(swing, by, FIELD_AGENT),
    TICK_FIELD(swing, due),
    FIELD(swing, opening, FIELD_BOOL),
    FIELD(swing, speed, FIELD_NUMBER),
    END_OF_FIELDS,
};

static const field MOVER_FIELDS[] = {
    FIELD(mover, cell, FIELD_INT, .min = 0, .max = INT32_MAX),
    FIELD(mover, by, FIELD_AGENT),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {
    ARRAY_FIELD(doors, swings, SWING_FIELDS),
    ARRAY_FIELD(doors, movers, MOVER_FIELDS),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    return record_read(in, saved, SAVED_FIELDS, self);
}

static void level_changed(void *self, bool regridded) {
    if (regridded) ((doors *)self)->movers.count = 0;
}

static const char *const ARCHETYPE_KEYS[] = {"doors", NULL};
static const char *const EVENTS[] = {"door_opened", "door_shut", NULL};

const system_type DOORS_SYSTEM = {
    .name = "doors",
    .step = step,
    .save = save,
    .load = load,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .level_changed = level_changed,
    .events = EVENTS,
};
