#include "grid/storeys.h"

#include "grid/area.h"

storeys *storeys_create(memory *owner, grid *const *grids, int count) {
    storeys *all = NEW(owner, storeys);
    *all = (storeys){owner, count, .stale = true, .revision = 1};
    for (int i = 0; i < count; i++) {
        all->grids[i] = grids[i];
        grids[i]->storey = i;
        all->uneven |= grids[i]->relief.heights || grids[i]->relief.depths;
        all->ceilings[i] = INFINITY;
        for (int above = count - 1; above > i; above--)
            if (grids[above]->relief.z > grids[i]->relief.z)
                all->ceilings[i] = grids[above]->relief.z;
    }
    return all;
}

void storeys_destroy(storeys *all) {
    array_free(all->memory, &all->passages);
    array_free(all->memory, &all->draft);
    memory_free(all->memory, all);
}

void storeys_touch(storeys *all, cell at) {
    area changed = area_with(all->changed ? (area){all->low, all->high} : NO_AREA, at);
    all->low = changed.min;
    all->high = changed.max;
    all->changed = true;
}

static grid *by_own_height(const storeys *all, double z) {
    int index = all->count - 1;
    while (index > 0 && all->grids[index]->relief.z > z + all->grids[0]->relief.step)
        index--;
    return all->grids[index];
}

grid *storeys_at(const storeys *all, place at) {
    cell under = grid_cell_at(all->grids[0], place_xy(at));
    if (!grid_contains(all->grids[0], under)) return by_own_height(all, at.z);
    double reach = at.z + all->grids[0]->relief.step, highest = -INFINITY, least = INFINITY;
    int index = under.y * all->grids[0]->width + under.x;
    for (int i = all->uneven ? -1 : all->count - 1; i >= 0; i--) { /* the usual case, quickly */
        grid *map = all->grids[i];
        if (map->relief.z <= reach && terrain_has_own_floor(&map->legend[map->symbols[index]]))
            return map;
    }
    grid *below = NULL, *lowest = NULL;
    for (int i = 0; i < all->count; i++) {
        grid *map = all->grids[i];
        const terrain *ground = grid_terrain(map, under);
        if (!terrain_has_own_floor(ground)) continue;
        double floor = grid_floor(map, under), start = floor;
        /* Whoever is inside a wall is on its storey, however high the wall's top is. */
        if (ground->blocks_movement && map->relief.depths)
            start = min_of(floor, storeys_base(map, under));
        if (start <= reach && start >= highest) below = map, highest = start;
        if (start < least) lowest = map, least = start;
    }
    return below ? below : lowest ? lowest : by_own_height(all, at.z);
}
