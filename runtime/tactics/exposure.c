#include "tactics/exposure.h"

#include "grid/fov.h"
#include "world/footing.h"
#include "world/rules.h"
#include "world/shading.h"
#include "world/space.h"

enum { TILE_SIDE = 8, MOST_TILES_ACROSS = GRID_LARGEST_SIDE / TILE_SIDE };
enum { WORK_PER_VIEWER = 150, AGENTS_PER_WORK = 2 };

/* `exposure` in scripts/settings.lua, which explains each field. */
typedef struct exposure_rules {
    double standing, crouching, refresh, linger;
} exposure_rules;

/* A square of one faction's map. It has a bit for each cell, in reading order. */
typedef struct tile {
    int square; /* its place among all the squares, in reading order */
    int asked;  /* the latest tick at which anybody did */
    int storey;
    name faction;
    uint64_t standing, crouching;
    uint64_t ever; /* crouching, at any refresh */
} tile;

typedef struct viewer {
    agent_id id;
    viewpoint eye;
    box reach;
} viewer;

struct exposure {
    world *world;
    senses *senses;
    knowledge *knowledge;
    const exposure_rules *rules;
    ARRAY(tile) tiles; /* in order of square */

    ARRAY(viewer) viewers;
    fov *view, *drawn_view;
};

exposure *exposure_create(world *w, senses *perception, knowledge *known) {
    exposure *all = NEW(w->memory, exposure);
    *all = (exposure){w, perception, known, .view = fov_create(w->memory),
                      .drawn_view = fov_create(w->memory)};
    return all;
}

viewpoint viewpoint_of(const body *b) {
    return (viewpoint){b->position, vec2_from_angle(b->gaze), body_eye(b)};
}

double exposure_height(const exposure *all, stance pose) {
    return pose == STANCE_CROUCHING ? all->rules->crouching : all->rules->standing;
}

bool exposure_sees(const exposure *all, agent_id id, const viewpoint *from, place at,
                   double height) {
    if (!senses_sight_covers(all->senses, id, from->at, from->gaze, at)) return false;
    if (place_distance(from->at, at) <= senses_close_range(all->senses, id))
        return senses_sees_close(all->senses, id, from->at, at);
    return space_clear(all->world, (space_line){from->at, at, from->height, height}, RAY_SIGHT);
}

/* ---- What a side sees ---- */

static int square_of(cell at) {
    return at.y / TILE_SIDE * MOST_TILES_ACROSS + at.x / TILE_SIDE;
}

static cell cell_in(int square, int bit) {
    return (cell){square % MOST_TILES_ACROSS * TILE_SIDE + bit % TILE_SIDE,
                  square / MOST_TILES_ACROSS * TILE_SIDE + bit / TILE_SIDE};
}

static const grid *grid_of(const world *w, const tile *part) {
    return world_storey(w, min_int(part->storey, world_storey_count(w) - 1));
}

/* The centres of the cells from the start of one square to the end of another. */
static box span_of(const grid *map, int first, int last) {
    return (box){grid_centre(map, cell_in(first, 0)),
                 grid_centre(map, cell_in(last, TILE_SIDE * TILE_SIDE - 1))};
}

/* Lists those, so related to a tile's faction, whose sight may reach into an area. */
static void find_viewers(exposure *all, const tile *of, relation wanted, box area) {
    const world *w = all->world;
    all->viewers.count = 0;
    if (!value_get(w->rules->faction_list, of->faction)) return; /* lost in a reload */
    int faction = value_index(w->rules->faction_list, of->faction);
    EACH_SLOT (slot, w) {
        const agent *each = &w->agents.items[slot];
        const body *b = &w->bodies.items[slot];
        relation how = (relation)w->relations->between[each->faction_index][faction];
        if (how == RELATION_NEUTRAL && world_is_suspicious(w, each)) how = RELATION_HOSTILE;
        if (!b->alive || how != wanted) continue;
        box reach = box_near(b->position, senses_sight_range(all->senses, each->id));
        if (box_overlaps(reach, area))
            array_push(w->memory, &all->viewers, (viewer){each->id, viewpoint_of(b), reach});
    }
}

/* Which of some cells of a square an eye has a clear ray to, at a height. */
static uint64_t cells_reached(const world *w, const viewpoint *eye, const tile *part,
                              uint64_t cells, double height) {
    const grid *map = grid_of(w, part);
    place centres[TILE_SIDE * TILE_SIDE];
    int count = 0;
    for (uint64_t each = cells; each; each &= each - 1)
        centres[count++] = cell_place(map, cell_in(part->square, lowest_bit(each)));
    if (count == 0) return 0;
    uint64_t clear = space_in_view(w, eye->at, eye->height, centres, count, height), reached = 0;
    for (; cells; cells &= cells - 1, clear >>= 1)
        reached |= (clear & 1) << lowest_bit(cells);
    return reached;
}

static bool has_floor(const grid *map, cell at) {
    return grid_contains(map, at) && !grid_terrain(map, at)->open_air &&
           !grid_terrain(map, at)->borrowed;
}

/* exposure_sees() for a whole tile, so that its rays go in batches. */
static void add_view(const exposure *all, tile *part, const viewer *by) {
    const grid *map = grid_of(all->world, part);
    double close_range = senses_close_range(all->senses, by->id);
    uint64_t close = 0, distant = 0;
    for (uint64_t open = ~part->crouching; open; open &= open - 1) {
        cell under = cell_in(part->square, lowest_bit(open));
        if (all->world->storeys && !has_floor(map, under)) continue;
        place at = cell_place(map, under);
        if (!senses_sight_covers(all->senses, by->id, by->eye.at, by->eye.gaze, at)) continue;
        if (place_distance(by->eye.at, at) > close_range)
            distant |= open & -open;
        else if (senses_sees_close(all->senses, by->id, by->eye.at, at))
            close |= open & -open;
    }
    uint64_t seen = cells_reached(all->world, &by->eye, part, distant, all->rules->standing);
    part->standing |= close | seen;
    part->crouching |=
        close | cells_reached(all->world, &by->eye, part, seen, all->rules->crouching);
}

/* From the viewers that were last found. */
static void fill(const exposure *all, tile *part) {
    box area = span_of(grid_of(all->world, part), part->square, part->square);
    part->standing = part->crouching = 0;
    ARRAY_EACH (const viewer, each, &all->viewers)
        if (box_overlaps(each->reach, area)) add_view(all, part, each);
}

static void refresh(exposure *all, tile *part) {
    world *w = all->world;
    find_viewers(all, part, RELATION_HOSTILE,
                 span_of(grid_of(w, part), part->square, part->square));
    fill(all, part);
    part->ever |= part->crouching;
    w->work += w->population / AGENTS_PER_WORK + (int64_t)all->viewers.count * WORK_PER_VIEWER;
}

static int first_tile_from(const exposure *all, int square) {
    int low = 0, high = all->tiles.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (all->tiles.items[middle].square < square)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The one that is like `wanted`, which is added and filled if there is none. */
static tile *tile_like(exposure *all, tile wanted) {
    int index = first_tile_from(all, wanted.square);
    for (; index < all->tiles.count && all->tiles.items[index].square == wanted.square; index++) {
        tile *each = &all->tiles.items[index];
        if (each->faction == wanted.faction && each->storey == wanted.storey) return each;
    }
    array_push(all->world->memory, &all->tiles, wanted);
    tile *added = &all->tiles.items[index];
    memmove(added + 1, added, (size_t)(all->tiles.count - 1 - index) * sizeof *added);
    *added = wanted;
    refresh(all, added);
    return added;
}

cell_exposure exposure_to_enemies(exposure *all, agent_id id, place at) {
    const world *w = all->world;
    if (!space_contains(w, at)) return (cell_exposure){0};
    cell under = cell_under(world_grid_at(w, at), at);
    tile *part = tile_like(all, (tile){square_of(under), .storey = world_grid_at(w, at)->storey,
                                       .faction = world_agent(w, id)->faction});
    part->asked = w->tick;
    int bit = under.y % TILE_SIDE * TILE_SIDE + under.x % TILE_SIDE;
    return (cell_exposure){part->standing >> bit & 1, part->crouching >> bit & 1,
                           part->ever >> bit & 1};
}

static void step(void *self) {
    exposure *all = self;
    const world *w = all->world;
    int kept = 0, period = period_from(all->rules->refresh);
    ARRAY_EACH (tile, each, &all->tiles) {
        if (w->tick - each->asked > ticks_from(all->rules->linger)) continue;
        if (world_turn_of(w, each->square, period)) refresh(all, each);
        all->tiles.items[kept++] = *each;
    }
    all->tiles.count = kept;
}

/* ---- What the target sees ---- */

/* The target is taken to be standing, since it may stand at any moment. */
typedef struct outlook {
    const grid *map;
    cell from;
    double height, range; /* the first is above the floor */
} outlook;

static outlook outlook_from(const world *w, place at, double height, double range) {
    const grid *map = world_grid_at(w, at);
    return (outlook){map, cell_under(map, at), height, range};
}

static bool outlook_of_target(const exposure *all, agent_id id, outlook *out) {
    const fact *belief = knowledge_target(all->knowledge, id);
    if (!belief) return false;
    const body *b = world_body(all->world, belief->about);
    *out =
        outlook_from(all->world, belief->at, space_elevation(all->world, b->position) + b->def->eye,
                     senses_sight_range(all->senses, belief->about));
    return true;
}

static const bit_window *cast(const exposure *all, fov *view, outlook target) {
    return fov_cast_low(view, target.map, target.from, target.range, target.height,
                        all->rules->standing);
}

static bool overlooks(const exposure *all, outlook target, const grid *map, cell at, stance pose) {
    space_line line = {cell_place(target.map, target.from), cell_place(map, at), target.height,
                       exposure_height(all, pose)};
    return place_distance(line.from, line.to) <= target.range &&
           space_clear(all->world, line, RAY_SIGHT);
}

const bit_window *exposure_to_target(exposure *all, agent_id id) {
    outlook target;
    if (!outlook_of_target(all, id, &target)) return NULL;
    const bit_window *seen = cast(all, all->view, target);
    all->world->work += fov_work(all->view);
    return seen;
}

bool exposure_target_sees(const exposure *all, agent_id id, place at, stance pose) {
    outlook target;
    return outlook_of_target(all, id, &target) &&
           overlooks(all, target, world_grid_at(all->world, at), cell_under(target.map, at), pose);
}

/* ---- Drawing. It looks afresh and keeps no tile, so that being watched changes nothing. ---- */

static void draw_tile(const grid *map, const tile *part, canvas *out) {
    for (uint64_t seen = part->standing; seen; seen &= seen - 1)
        shade_cell(out, map, cell_in(part->square, lowest_bit(seen)), SKULK_STYLE_EXPOSED,
                   part->crouching & seen & -seen ? 1 : 0.5);
}

static void draw_side(exposure *all, agent_id id, int storey, canvas *out) {
    const world *w = all->world;
    tile part = {.storey = storey, .faction = world_agent(w, id)->faction};
    const grid *map = grid_of(w, &part);
    relation whose = world_archetype(w, id)->playable ? RELATION_HOSTILE : RELATION_ALLY;
    cell min = grid_cell_at(map, out->view.min), max = grid_cell_at(map, out->view.max);
    min = (cell){max_int(min.x, 0), max_int(min.y, 0) / TILE_SIDE * TILE_SIDE};
    max = (cell){min_int(max.x, map->width - 1), min_int(max.y, map->height - 1)};
    if (min.x > max.x || min.y > max.y) return;
    find_viewers(all, &part, whose, span_of(map, square_of(min), square_of(max)));
    for (int y = min.y; y <= max.y; y += TILE_SIDE) {
        int last = square_of((cell){max.x, y});
        for (part.square = square_of((cell){min.x, y}); part.square <= last; part.square++) {
            fill(all, &part);
            draw_tile(map, &part, out);
        }
    }
}

static void shade_in_view(const exposure *all, outlook from, const grid *map, cell at,
                          skulk_style style, canvas *out) {
    shade_cell(out, map, at, style, overlooks(all, from, map, at, STANCE_CROUCHING) ? 1 : 0.5);
}

static void draw_outlook(exposure *all, outlook from, skulk_style style, canvas *out) {
    const world *w = all->world;
    if (!w->storeys) {
        for (bit_cursor each = {.window = cast(all, all->drawn_view, from)};
             bit_cursor_next(&each);)
            shade_in_view(all, from, from.map, each.at, style, out);
        return;
    }
    cell min = grid_cell_at(from.map, out->view.min), max = grid_cell_at(from.map, out->view.max);
    for (int i = 0; i < world_storey_count(w); i++) {
        const grid *map = world_storey(w, i);
        for (cell at = min; at.y <= max.y; at.y++)
            for (at.x = min.x; at.x <= max.x; at.x++)
                if (has_floor(map, at) && overlooks(all, from, map, at, STANCE_STANDING))
                    shade_in_view(all, from, map, at, style, out);
    }
}

static bool draw_target_view(exposure *all, agent_id id, canvas *out) {
    outlook target;
    if (world_archetype(all->world, id)->playable || !outlook_of_target(all, id, &target))
        return false;
    draw_outlook(all, target, SKULK_STYLE_TARGET_VIEW, out);
    return true;
}

static agent_id watched_or_player(const world *w) {
    if (world_has(w, w->watched)) return w->watched;
    EACH_SLOT (slot, w)
        if (world_archetype(w, w->agents.items[slot].id)->playable) return w->agents.items[slot].id;
    return NOBODY;
}

static void draw(void *self, canvas *out) {
    exposure *all = self;
    const world *w = all->world;
    for (int i = 0; i < world_storey_count(w); i++)
        if (out->layers & SKULK_LAYER_EXPOSURE && watched_or_player(w))
            draw_side(all, watched_or_player(w), i, out);
    outlook probe = outlook_from(w, out->probe, out->probe_height, out->probe_range);
    if (probe.range > 0 && space_contains(w, out->probe))
        draw_outlook(all, probe, SKULK_STYLE_EXPOSED, out);
    if (!(out->layers & SKULK_LAYER_TARGET_VIEW)) return;
    if (world_has(w, w->watched) && draw_target_view(all, w->watched, out)) return;
    EACH_SLOT (slot, w)
        if (draw_target_view(all, w->agents.items[slot].id, out)) return;
}

/* ---- The system ---- */

static const field RULES_FIELDS[] = {
    FIELD(exposure_rules, standing, FIELD_NUMBER, .required = true, .min = 0, .max = 100),
    FIELD(exposure_rules, crouching, FIELD_NUMBER, .required = true, .min = 0, .max = 100),
    FIELD(exposure_rules, refresh, FIELD_NUMBER, .required = true, .min = 0, .max = 1),
    FIELD(exposure_rules, linger, FIELD_NUMBER, .required = true, .min = 0, .max = 60),
    END_OF_FIELDS,
};

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    exposure_rules *rules = ARENA_NEW(scripts->pool, exposure_rules, 1);
    const value *table = value_get(value_get(scripts->modules, "settings"), "exposure");
    return record_read(&scripts->in, table, RULES_FIELDS, rules) ? rules : NULL;
}

static void adopt(void *self, const void *rules) {
    ((exposure *)self)->rules = rules;
}

static const field TILE_FIELDS[] = {
    FIELD(tile, square, FIELD_INT, .min = 0, .max = MOST_TILES_ACROSS * MOST_TILES_ACROSS - 1),
    FIELD(tile, storey, FIELD_INT, .min = 0, .max = MOST_STOREYS - 1),
    FIELD(tile, faction, FIELD_NAME, .required = true),
    TICK_FIELD(tile, asked),
    FIELD(tile, standing, FIELD_BITS),
    FIELD(tile, crouching, FIELD_BITS),
    FIELD(tile, ever, FIELD_BITS),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {ARRAY_FIELD(exposure, tiles, TILE_FIELDS), END_OF_FIELDS};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    exposure *all = self;
    if (!record_read(in, saved, SAVED_FIELDS, all)) return false;
    for (int i = 1; i < all->tiles.count; i++)
        if (all->tiles.items[i].square < all->tiles.items[i - 1].square)
            return value_fail(saved, in->problem, "its tiles are out of order");
    return true;
}

const system_type EXPOSURE_SYSTEM = {
    .name = "exposure",
    .step = step,
    .save = save,
    .load = load,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
};
