#include "world/map.h"

typedef struct saved_terrain {
    int symbol;
    terrain terrain;
} saved_terrain;

static const field TERRAIN_FIELDS[] = {
    FIELD(saved_terrain, symbol, FIELD_INT, .min = 0, .max = 255),
    FIELD_AS("blocks_movement", saved_terrain, terrain.blocks_movement, FIELD_BOOL),
    FIELD_AS("stops_shots", saved_terrain, terrain.stops_shots, FIELD_BOOL),
    FIELD_AS("height", saved_terrain, terrain.height, FIELD_NUMBER, .min = 0, .max = FULL_HEIGHT),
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
    write_bytes(out, "cells", map->symbols, (size_t)map->width * (size_t)map->height);
    write_table(out, "legend");
    for (int symbol = 0; symbol < COUNT_OF(map->legend); symbol++)
        if (map->legend[symbol].known)
            record_write(out, NULL, TERRAIN_FIELDS, &(saved_terrain){symbol, map->legend[symbol]});
    write_end(out);
    record_write(out, "places", PLACES_FIELDS, &w->places);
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
    const value *cells = value_get(saved, "cells");
    if (!value_is(cells, VALUE_STRING) || cells->size != (size_t)def.width * (size_t)def.height)
        return value_fail(saved, in->problem, "the cells do not fill the map");
    def.symbols = (const uint8_t *)cells->text;
    w->grid = grid_create(w->memory, &def);
    if (!record_read(in, value_get(saved, "places"), PLACES_FIELDS, &w->places)) return false;
    places_keep(&w->places, &w->keep);
    return true;
}

static void draw(void *self, canvas *out) {
    places_draw(&((const world *)self)->places, out);
}

const system_type MAP_SYSTEM = {.name = "map", .save = save, .load = load, .draw = draw};
