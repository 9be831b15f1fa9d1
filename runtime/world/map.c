#include "world/map.h"

/* Beyond this many twins of the map, those that nobody walks on are dropped. */
enum { SPARE_TWINS = 4 };

static size_t cell_count(const grid *map) {
    return (size_t)map->width * (size_t)map->height;
}

static void keep_level_cells(world *w) {
    size_t size = cell_count(w->grid);
    if (!w->level_cells)
        w->level_cells = memcpy(memory_resize(w->memory, NULL, size), w->grid->symbols, size);
}

void map_set_cell(world *w, cell at, uint8_t symbol) {
    keep_level_cells(w);
    grid_set(w->grid, at, symbol);
}

void map_replace(world *w, const grid_def *next) {
    if (w->grid) grid_destroy(w->grid);
    w->grid = grid_create(w->memory, next);
    w->indexed = false;
}

void map_pretend(world *w, const grid_def *size, grid *storage) {
    *storage = (grid){.width = size->width,
                      .height = size->height,
                      .cell_size = size->cell_size,
                      .cells_per_metre = 1 / size->cell_size};
    w->grid = storage;
}

static bool is_walked_on(const world *w, const grid *twin) {
    EACH_SLOT (slot, w)
        if (w->agents.items[slot].barred == twin->barred) return true;
    return false;
}

void map_drop_idle_twins(const world *w) {
    for (int i = w->grid->twins.count - 1; i >= 0 && w->grid->twins.count > SPARE_TWINS; i--)
        if (!is_walked_on(w, w->grid->twins.items[i])) grid_drop_twin(w->grid, i);
}

/* ---- Saving ---- */

/* A cell that is no longer what the level has. */
typedef struct alteration {
    int cell, was;
} alteration;

static const field ALTERATION_FIELDS[] = {
    FIELD(alteration, cell, FIELD_INT, .min = 0, .max = INT32_MAX),
    FIELD(alteration, was, FIELD_INT, .min = 0, .max = 255),
    END_OF_FIELDS,
};

static void save_alterations(const world *w, writer *out) {
    enum { STRIDE = 256 };
    const uint8_t *now = w->grid->symbols, *then = w->level_cells;
    int count = then ? (int)cell_count(w->grid) : 0;
    write_table(out, "altered");
    for (int start = 0; start < count; start += STRIDE) {
        int end = min_int(start + STRIDE, count);
        if (memcmp(now + start, then + start, (size_t)(end - start)) == 0) continue;
        for (int i = start; i < end; i++)
            if (now[i] != then[i])
                record_write(out, NULL, ALTERATION_FIELDS, &(alteration){i, then[i]});
    }
    write_end(out);
}

static bool load_alterations(world *w, const reader *in, const value *saved) {
    VALUE_EACH (entry, saved) {
        alteration each;
        if (!record_read(in, entry, ALTERATION_FIELDS, &each)) return false;
        if ((size_t)each.cell >= cell_count(w->grid))
            return value_fail(entry, in->problem, "an altered cell is off the map");
        keep_level_cells(w);
        w->level_cells[each.cell] = (uint8_t)each.was;
    }
    return true;
}

typedef struct saved_terrain {
    int symbol;
    terrain terrain;
} saved_terrain;

static const field TERRAIN_FIELDS[] = {
    FIELD(saved_terrain, symbol, FIELD_INT, .min = 0, .max = 255),
    FIELD_AS("blocks_movement", saved_terrain, terrain.blocks_movement, FIELD_BOOL),
    FIELD_AS("stops_shots", saved_terrain, terrain.stops_shots, FIELD_BOOL),
    FIELD_AS("height", saved_terrain, terrain.height, FIELD_NUMBER, .min = 0, .max = FULL_HEIGHT),
    FIELD_AS("opens_to", saved_terrain, terrain.opens_to, FIELD_INT, .min = 0, .max = 255),
    FIELD_AS("shuts_to", saved_terrain, terrain.shuts_to, FIELD_INT, .min = 0, .max = 255),
    END_OF_FIELDS,
};

static const field SIZE_FIELDS[] = {
    FIELD(grid_def, width, FIELD_INT, .required = true, .min = 1, .max = GRID_LARGEST_SIDE),
    FIELD(grid_def, height, FIELD_INT, .required = true, .min = 1, .max = GRID_LARGEST_SIDE),
    FIELD(grid_def, cell_size, FIELD_NUMBER, .required = true, .min = SMALLEST_CELL,
          .max = LARGEST_CELL),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    const world *w = self;
    const grid *map = w->grid;
    grid_def size = {.width = map->width, .height = map->height, .cell_size = map->cell_size};
    record_write_fields(out, SIZE_FIELDS, &size);
    write_bytes(out, "cells", map->symbols, cell_count(map));
    save_alterations(w, out);
    write_table(out, "legend");
    for (int symbol = 0; symbol < COUNT_OF(map->legend); symbol++)
        if (map->legend[symbol].known)
            record_write(out, NULL, TERRAIN_FIELDS, &(saved_terrain){symbol, map->legend[symbol]});
    write_end(out);
    entities_save(&w->entities, out, "places");
}

static bool load(void *self, const reader *in, const value *saved) {
    world *w = self;
    terrain legend[256] = {{0}};
    grid_def def = {.legend = legend};
    if (!record_read_some(in, saved, SIZE_FIELDS, &def)) return false;
    VALUE_EACH (entry, value_get(saved, "legend")) {
        saved_terrain each = {.terrain.known = true};
        if (!record_read(in, entry, TERRAIN_FIELDS, &each)) return false;
        legend[each.symbol] = each.terrain;
    }
    for (int symbol = 0; symbol < COUNT_OF(legend); symbol++)
        if (terrain_is_door(&legend[symbol]) && !terrain_swings_freely(legend, symbol))
            return value_fail(saved, in->problem, "a door cannot swing");
    const value *cells = value_get(saved, "cells");
    if (!value_is(cells, VALUE_STRING) || cells->size != (size_t)def.width * (size_t)def.height)
        return value_fail(saved, in->problem, "the cells do not fill the map");
    def.symbols = (const uint8_t *)cells->text;
    w->grid = grid_create(w->memory, &def);
    if (!entities_load(&w->entities, in, value_get(saved, "places"))) return false;
    entities_keep(&w->entities, &w->keep);
    return load_alterations(w, in, value_get(saved, "altered"));
}

static void draw(void *self, canvas *out) {
    const world *w = self;
    entities_draw(&w->entities, out);
    if (!(out->layers & SKULK_LAYER_ROUTES)) return;
    /* Populating makes a route for each agent, so those come and go with their agents. */
    EACH_DRAWN_SLOT (slot, out) {
        name wanted = w->agents.items[slot].route;
        const route *own = wanted ? entities_route(&w->entities, wanted) : NULL;
        if (own && own->generated) route_draw(own, out);
    }
}

const system_type MAP_SYSTEM = {.name = "map", .save = save, .load = load, .draw = draw};
