#include "tactics/search_map.h"

#include "world/footing.h"

#include <string.h>

/* In cells, from a node's centre. Nearly as far out as a body beside a wall can get. */
static const double CORNER_OFFSET = 0.3;

/* In cells. A node's block starts up to a body's width from a point that it holds. */
enum { LEAST_MARGIN = 8 };

static bool is_on_origins_floor(const search_map *map, foothold node) {
    return map->range > map->near_range &&
           fabs(ways_place(map->over, node).z - map->origin.z) < WALL_HEIGHT;
}

/* The first node of each square that the flood came to. `marked` is storage. */
static void list_leads(search_map *map, memory *owner, const flood *spread) {
    for (int i = 0; i < flood_count(spread); i++) {
        foothold node = flood_node(spread, i);
        const grid *cells = ways_grid(map->over, node.storey);
        uint8_t *taken = &map->marked.items[search_map_index(map, node)];
        if (*taken || grid_terrain(cells, nav_middle(map->over.net->layers[node.storey], node.node))
                          ->borrowed)
            continue;
        *taken = 1;
        if (flood_distance(spread, node) > map->near_range && is_on_origins_floor(map, node))
            continue;
        if (map->lead_count == map->pages.count * LEADS_A_PAGE)
            array_push(owner, &map->pages, memory_resize(owner, NULL, LEADS_A_PAGE * sizeof(lead)));
        *search_map_lead(map, map->lead_count++) = (lead){node, flood_distance(spread, node)};
    }
    memset(map->marked.items, 0, (size_t)map->marked.count);
}

int64_t search_map_lay_out(search_map *map, const world *w, flood *spread) {
    const grid *cells = world_storey(w, 0);
    memory *owner = cells->memory;
    double margin = max_of(LEAST_MARGIN * cells->cell_size, 2 * map->body_radius);
    box area = box_near(map->origin, map->range + margin);
    cell min = grid_cell_at(cells, area.min), max = grid_cell_at(cells, area.max);
    map->min = (cell){max_int(min.x, 0), max_int(min.y, 0)};
    map->max = (cell){min_int(max.x, cells->width - 1), min_int(max.y, cells->height - 1)};
    map->side = w->storeys ? world_cells_a_metre(w) : 1;
    int size = search_map_index(map, (foothold){map->max, world_storey_count(w) - 1}) + 1;
    if (map->searched.count != size) map->searched.count = 0;
    map->marked.count = map->lead_count = map->reached = map->left = 0;
    array_extend(owner, &map->searched, size);
    array_extend(owner, &map->marked, size);
    map->marked_cells.memory = owner;
    if (!w->storeys) bit_window_reset(&map->marked_cells, map->min, map->max);

    foothold start;
    map->corner_offset = CORNER_OFFSET * cells->cell_size;
    map->over = search_map_ways(map, w);
    if (!ways_node_at(map->over, map->origin, &start)) return 0;
    int64_t work = flood_run(spread, map->over, start, map->range);
    list_leads(map, owner, spread);
    search_map_spread(map, map->front);
    return work + flood_count(spread);
}

void search_map_free(search_map *map, memory *owner) {
    array_free(owner, &map->searched);
    array_free(owner, &map->marked);
    array_free(owner, &map->marked_cells.words);
    for (int i = 0; i < map->pages.count; i++)
        memory_free(owner, map->pages.items[i]);
    array_free(owner, &map->pages);
}

static void set_marks(search_map *map, foothold node, unsigned corners) {
    uint8_t *marks = &map->marked.items[search_map_index(map, node)];
    map->left += (corners != 0) - (*marks != 0);
    *marks = (uint8_t)corners;
    if (map->over.net->storeys) return;
    cell middle = nav_middle(map->over.net->layers[0], node.node);
    if (corners)
        bit_window_add_run(&map->marked_cells, middle, 1);
    else
        bit_window_remove(&map->marked_cells, middle);
}

void search_map_spread(search_map *map, double front) {
    map->front = clamp(front, map->front, map->range);
    for (; map->reached < map->lead_count; map->reached++) {
        const lead *next = search_map_lead(map, map->reached);
        if (next->distance > map->front && map->front < map->range) return;
        unsigned searched = map->searched.items[search_map_index(map, next->node)];
        set_marks(map, next->node, ~searched & ALL_CORNERS);
    }
}

void search_map_clear(search_map *map, foothold node, unsigned corners) {
    unsigned marks = search_map_marks(map, node);
    if (!(corners & marks)) return;
    map->searched.items[search_map_index(map, node)] |= (uint8_t)(corners & marks);
    set_marks(map, node, marks & ~corners);
}

place search_map_corner(const search_map *map, foothold node, int corner) {
    vec2 way = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1};
    return place_along(ways_place(map->over, node), way, map->corner_offset);
}
