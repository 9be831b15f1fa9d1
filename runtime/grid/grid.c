#include "grid/grid.h"

#include "base/cpu.h"
#include "grid/nav_layer.h"

static void set_on_both_axes(bit_plane planes[AXES], cell at, bool bit) {
    plane_set(&planes[BY_ROW], at.x, at.y, bit);
    plane_set(&planes[BY_COLUMN], at.y, at.x, bit);
}

static void update_planes(grid *map, cell at) {
    const terrain *ground = grid_terrain(map, at);
    set_on_both_axes(map->solid, at, ground->blocks_movement);
    set_on_both_axes(map->raised, at, ground->height > 0);
    set_on_both_axes(map->barriers, at, terrain_barrier(ground) > 0);
    plane_set(&map->opaque, at.x, at.y, ground->height >= FULL_HEIGHT);
    bands_set(&map->raised_bands, at.x, at.y, ground->height > 0);
    bands_set(&map->opaque_bands, at.x, at.y, ground->height >= FULL_HEIGHT);
}

static void adopt_legend(grid *map, const terrain *legend) {
    memcpy(map->legend, legend, sizeof map->legend);
    map->walls_stop_shots = true;
    for (const terrain *kind = legend; kind < legend + COUNT_OF(map->legend); kind++) {
        if (kind->height < FULL_HEIGHT)
            map->highest_cover = max_of(map->highest_cover, kind->height);
        else
            map->walls_stop_shots &= kind->stops_shots;
    }
}

grid *grid_create(memory *owner, const grid_def *def) {
    int width = def->width, height = def->height;
    grid *map = NEW(owner, grid);
    map->memory = owner;
    map->width = width;
    map->height = height;
    map->cell_size = def->cell_size;
    map->cells_per_metre = 1 / def->cell_size;
    size_t cells = (size_t)width * (size_t)height;
    map->symbols = memcpy(memory_resize(owner, NULL, cells), def->symbols, cells);
    adopt_legend(map, def->legend);
    map->use_vectors = cpu_has_vectors();

    map->solid[BY_ROW] = plane_create(owner, width, height);
    map->solid[BY_COLUMN] = plane_create(owner, height, width);
    map->raised[BY_ROW] = plane_create(owner, width, height);
    map->raised[BY_COLUMN] = plane_create(owner, height, width);
    map->barriers[BY_ROW] = plane_create(owner, width, height);
    map->barriers[BY_COLUMN] = plane_create(owner, height, width);
    map->opaque = plane_create(owner, width, height);
    map->raised_bands = bands_create(owner, width, height);
    map->opaque_bands = bands_create(owner, width, height);
    for (cell at = {0, 0}; at.y < height; at.y++) {
        for (at.x = 0; at.x < width; at.x++) {
            const terrain *ground = grid_terrain(map, at);
            if (terrain_barrier(ground) > 0 || ground->height > 0) update_planes(map, at);
            map->shut_doors += ground->opens_to != 0;
        }
    }
    return map;
}

grid *grid_barring(grid *map, name symbols) {
    for (int i = 0; i < map->twins.count; i++)
        if (map->twins.items[i]->barred == symbols) return map->twins.items[i];
    terrain legend[COUNT_OF(map->legend)];
    memcpy(legend, map->legend, sizeof legend);
    for (const uint8_t *each = (const uint8_t *)symbols; *each; each++)
        legend[*each].blocks_movement |= legend[*each].opens_to != 0;
    grid *twin = grid_create(
        map->memory, &(grid_def){map->width, map->height, map->cell_size, map->symbols, legend});
    twin->barred = symbols;
    array_push(map->memory, &map->twins, twin);
    return twin;
}

void grid_drop_twin(grid *map, int index) {
    grid_destroy(map->twins.items[index]);
    array_remove(&map->twins, index);
}

void grid_destroy(grid *map) {
    while (map->twins.count > 0)
        grid_drop_twin(map, 0);
    array_free(map->memory, &map->twins);
    for (int i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]) nav_destroy(map->layers.items[i]);
    array_free(map->memory, &map->layers);
    for (int axis = 0; axis < AXES; axis++) {
        plane_destroy(map->memory, &map->solid[axis]);
        plane_destroy(map->memory, &map->raised[axis]);
        plane_destroy(map->memory, &map->barriers[axis]);
    }
    plane_destroy(map->memory, &map->opaque);
    bands_destroy(map->memory, &map->raised_bands);
    bands_destroy(map->memory, &map->opaque_bands);
    memory_free(map->memory, map->symbols);
    memory_free(map->memory, map);
}

void grid_set(grid *map, cell at, uint8_t symbol) {
    if (!grid_contains(map, at)) return;
    for (int i = 0; i < map->twins.count; i++)
        grid_set(map->twins.items[i], at, symbol);
    bool was_solid = grid_solid(map, at);
    map->shut_doors += (map->legend[symbol].opens_to != 0) - grid_shut_door(map, at);
    map->symbols[at.y * map->width + at.x] = symbol;
    update_planes(map, at);
    if (grid_solid(map, at) == was_solid) return;

    for (int i = 0; i < map->layers.count; i++)
        if (map->layers.items[i]) nav_repair(map->layers.items[i], at);
}
