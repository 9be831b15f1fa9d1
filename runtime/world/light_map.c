#include "world/light_map.h"

#include "world/space.h"

#include <string.h>

enum { SIDE = 16, BRIGHTEST = 254, UNKNOWN = 255 };

/* Metres between a lamp and the ceiling that it hangs from. */
static const double FLEX = 0.05;

struct light_page {
    int first, count; /* in `reaching` */
    uint8_t cells[SIDE][SIDE];
};

typedef struct cell_box {
    cell min, max;
} cell_box;

double lamp_height(const world *w, const lamp *hung) {
    double height = hung->height;
    for (int i = 1; i < world_storey_count(w); i++) {
        const grid *above = world_storey(w, i);
        cell at = cell_under(above, hung->at);
        if (!grid_contains(above, at) || grid_terrain(above, at)->open_air) continue;
        double room = storeys_base(above, at) - FLEX - hung->at.z;
        if (room > 0) height = min_of(height, room);
    }
    return height;
}

/* Light fades with the distance from the line between a lamp and the floor below it. So a
 * chandelier lights a gallery that it hangs beside as well as it does that floor. */
static double rise_from(const lamp *hung, double z) {
    return z - clamp(z, hung->at.z, hung->at.z + hung->height);
}

static cell_box cells_near(const world *w, const lamp *hung) {
    const grid *map = w->grid;
    box near = box_near(hung->at, hung->radius);
    cell min = grid_cell_at(map, near.min), max = grid_cell_at(map, near.max);
    return (cell_box){{max_int(min.x, 0), max_int(min.y, 0)},
                      {min_int(max.x, map->width - 1), min_int(max.y, map->height - 1)}};
}

static int *entry_of(const light_map *map, int storey, cell at) {
    return &map->directory.items[(storey * map->down + at.y / SIDE) * map->across + at.x / SIDE];
}

/* `part` is those of the page's cells that the lamp may light. */
typedef void page_visitor(light_map *map, int index, int *entry, cell_box part);

static void visit_pages(light_map *map, int index, page_visitor *visit) {
    const world *w = map->world;
    const lamp *hung = &w->entities.lamps.items[index];
    cell_box all = cells_near(w, hung);
    for (int storey = 0; storey < world_storey_count(w); storey++) {
        const relief *ground = &world_storey(w, storey)->relief;
        if (!ground->heights && fabs(rise_from(hung, ground->z)) >= hung->radius) continue;
        for (int y = all.min.y; y <= all.max.y; y += SIDE - y % SIDE)
            for (int x = all.min.x; x <= all.max.x; x += SIDE - x % SIDE)
                visit(map, index, entry_of(map, storey, (cell){x, y}),
                      (cell_box){{x % SIDE, y % SIDE},
                                 {min_int(all.max.x - x + x % SIDE, SIDE - 1),
                                  min_int(all.max.y - y + y % SIDE, SIDE - 1)}});
    }
}

static void count_lamp(light_map *map, int index, int *entry, cell_box part) {
    (void)index, (void)part;
    if (!*entry) {
        array_push(map->world->memory, &map->pages, (light_page){0});
        *entry = map->pages.count;
    }
    map->pages.items[*entry - 1].count++;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a page_visitor
static void list_lamp(light_map *map, int index, int *entry, cell_box part) {
    (void)part;
    light_page *page = &map->pages.items[*entry - 1];
    map->reaching.items[page->first + page->count++] = index;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a page_visitor
static void forget(light_map *map, int index, int *entry, cell_box part) {
    (void)index;
    int width = part.max.x - part.min.x + 1;
    for (int y = part.min.y; y <= part.max.y; y++) {
        memset(&map->pages.items[*entry - 1].cells[y][part.min.x], UNKNOWN, (size_t)width);
        map->work += width;
    }
}

void light_map_reset(light_map *map) {
    const world *w = map->world;
    int count = w->entities.lamps.count, listed = 0;
    map->directory.count = map->pages.count = map->reaching.count = map->shining.count = 0;
    if (count == 0) return;
    map->across = (w->grid->width + SIDE - 1) / SIDE;
    map->down = (w->grid->height + SIDE - 1) / SIDE;
    array_extend(w->memory, &map->directory, map->across * map->down * world_storey_count(w));
    array_extend(w->memory, &map->shining, count);
    for (int i = 0; i < count; i++)
        visit_pages(map, i, count_lamp);
    ARRAY_EACH (light_page, page, &map->pages) {
        page->first = listed;
        listed += page->count;
        page->count = 0;
    }
    array_extend(w->memory, &map->reaching, listed);
    for (int i = 0; i < count; i++)
        visit_pages(map, i, list_lamp);
}

void light_map_shine(light_map *map, int index, bool shining) {
    if (map->shining.items[index] != shining) visit_pages(map, index, forget);
    map->shining.items[index] = shining;
}

static light_page *page_at(const light_map *map, int storey, cell at) {
    if (map->pages.count == 0 || !grid_contains(map->world->grid, at)) return NULL;
    int number = *entry_of(map, storey, at);
    return number ? &map->pages.items[number - 1] : NULL;
}

void light_map_cell_changed(light_map *map, cell at) {
    const world *w = map->world;
    for (int storey = 0; storey < world_storey_count(w); storey++) {
        const light_page *page = page_at(map, storey, at);
        for (int i = 0; page && i < page->count; i++) {
            int index = map->reaching.items[page->first + i];
            cell_box near = cells_near(w, &w->entities.lamps.items[index]);
            if (map->shining.items[index] && at.x >= near.min.x && at.x <= near.max.x &&
                at.y >= near.min.y && at.y <= near.max.y)
                visit_pages(map, index, forget);
        }
    }
}

static uint8_t work_out(light_map *map, const light_page *page, place floor) {
    const world *w = map->world;
    double sum = 0;
    for (int i = 0; i < page->count && sum < 1; i++) {
        int index = map->reaching.items[page->first + i];
        const lamp *hung = &w->entities.lamps.items[index];
        if (!map->shining.items[index]) continue;
        vec2 offset = place_sub(floor, hung->at);
        double rise = rise_from(hung, floor.z);
        double faded = (vec2_dot(offset, offset) + rise * rise) / (hung->radius * hung->radius);
        if (faded >= 1) continue;
        map->work++;
        if (space_clear(w, (space_line){hung->at, floor, lamp_height(w, hung), LIT_HEIGHT},
                        RAY_SIGHT))
            sum += hung->brightness * (1 - faded);
    }
    return (uint8_t)(min_of(sum, 1) * BRIGHTEST + 0.5);
}

double light_map_at(light_map *map, place at) {
    if (map->pages.count == 0) return 0;
    const grid *storey = world_grid_at(map->world, at);
    cell under = cell_under(storey, at);
    light_page *page = page_at(map, storey->storey, under);
    if (!page) return 0;
    uint8_t *known = &page->cells[under.y % SIDE][under.x % SIDE];
    if (*known == UNKNOWN) *known = work_out(map, page, cell_place(storey, under));
    return (double)*known / BRIGHTEST;
}
