#include "world/spatial.h"

/* Tiles are numbered in reading order, layer after layer, and wrap round a table of buckets. So
 * the tiles that a query covers in one row are one run of bodies. */

/* Near a third of the range of sight. */
static const double SHARED_TILE = 7;

/* So that the numbers of all the layers' tiles fit an int. */
enum { MOST_TILES_ACROSS = 4096 };

static int tile_along(const spatial_index *index, double metres, int tiles) {
    return (int)clamp(metres * index->tiles_per_metre, 0, tiles - 1);
}

static int layer_of(const spatial_index *index, const world *w, int slot) {
    return index->by_faction ? w->agents.items[slot].faction_index : 0;
}

static int tile_of(const spatial_index *index, int layer, vec2 at) {
    return (layer * index->rows + tile_along(index, at.y, index->rows)) * index->columns +
           tile_along(index, at.x, index->columns);
}

static void size_table(spatial_index *index, const world *w) {
    const grid *map = w->grid;
    index->tiles_per_metre = 1 / index->tile_size;
    double tiles_per_cell = map->cell_size * index->tiles_per_metre;
    index->columns = (int)min_of(map->width * tiles_per_cell, MOST_TILES_ACROSS) | 1;
    index->rows = (int)min_of(map->height * tiles_per_cell, MOST_TILES_ACROSS) + 1;
    int layers = index->by_faction ? value_count(w->rules->faction_list) : 1, buckets = 16;
    while (buckets < w->population * 4 && buckets < layers * index->columns * index->rows)
        buckets *= 2;
    index->bucket_mask = buckets - 1;
    index->starts.count = 0;
    array_extend(w->memory, &index->starts, buckets + 2);
    array_reserve(w->memory, &index->bodies, w->population);
    index->bodies.count = w->population;
    array_extend(w->memory, &index->tiles, w->agents.count);
}

static void include(spatial_index *index, int layer, vec2 at) {
    box *bounds = &index->bounds[layer];
    if (!(index->layers >> layer & 1)) *bounds = (box){at, at};
    index->layers |= (faction_set)1 << layer;
    *bounds = (box){{min_of(bounds->min.x, at.x), min_of(bounds->min.y, at.y)},
                    {max_of(bounds->max.x, at.x), max_of(bounds->max.y, at.y)}};
}

void spatial_build(spatial_index *index, const world *w) {
    size_table(index, w);
    /* A counting sort. Counts go in two places on, so that filling leaves the starts in place. */
    int *starts = index->starts.items, *tiles = index->tiles.items;
    index->layers = 0;
    index->lowest = INFINITY, index->highest = -INFINITY;
    EACH_SLOT (slot, w) {
        int layer = layer_of(index, w, slot);
        vec2 at = place_xy(w->bodies.items[slot].position);
        include(index, layer, at);
        index->lowest = min_of(index->lowest, w->bodies.items[slot].position.z);
        index->highest = max_of(index->highest, w->bodies.items[slot].position.z);
        tiles[slot] = tile_of(index, layer, at);
        starts[(tiles[slot] & index->bucket_mask) + 2]++;
    }
    for (int i = 2; i < index->starts.count; i++)
        starts[i] += starts[i - 1];
    EACH_SLOT (slot, w)
        index->bodies.items[starts[(tiles[slot] & index->bucket_mask) + 1]++] =
            (neighbour){place_xy(w->bodies.items[slot].position), slot, tiles[slot]};
}

typedef struct query {
    vec2 centre;
    double radius_squared;
    int first_tile, last_tile;
} query;

static inline void gather(const spatial_index *index, memory *owner, query q, int first_bucket,
                          int last_bucket, neighbour_list *found) {
    int begin = index->starts.items[first_bucket], end = index->starts.items[last_bucket + 1];
    if (begin == end) return;
    array_reserve(owner, found, found->count + end - begin);
    neighbour *next = found->items + found->count;
    for (int i = begin; i < end; i++) {
        neighbour other = index->bodies.items[i];
        *next = other;
        next += (other.tile >= q.first_tile) & (other.tile <= q.last_tile) &
                (vec2_distance_squared(other.position, q.centre) <= q.radius_squared);
    }
    found->count = (int)(next - found->items);
}

static void query_layers(const spatial_index *index, memory *owner, faction_set layers, vec2 centre,
                         double radius, neighbour_list *found) {
    found->count = 0;
    int left = tile_along(index, centre.x - radius, index->columns);
    int right = tile_along(index, centre.x + radius, index->columns);
    int top = tile_along(index, centre.y - radius, index->rows);
    int bottom = tile_along(index, centre.y + radius, index->rows);
    int mask = index->bucket_mask;
    for (layers &= index->layers; layers; layers &= layers - 1) {
        int above = lowest_bit(layers) * index->rows;
        for (int row = above + top; row <= above + bottom; row++) {
            query q = {centre, radius * radius, row * index->columns + left,
                       row * index->columns + right};
            int first = q.first_tile & mask, last = q.last_tile & mask;
            if (right - left >= mask) {
                gather(index, owner, q, 0, mask, found);
            } else if (first <= last) {
                gather(index, owner, q, first, last, found);
            } else {
                gather(index, owner, q, first, mask, found);
                gather(index, owner, q, 0, last, found);
            }
        }
    }
}

void spatial_query(const spatial_index *index, memory *owner, place centre, double radius,
                   neighbour_list *found) {
    query_layers(index, owner, ALL_FACTIONS, place_xy(centre), radius, found);
}

void world_near_of(world *w, faction_set factions, place centre, double radius,
                   neighbour_list *found) {
    if (!w->index) {
        w->index = NEW(w->memory, spatial_index);
        *w->index = (spatial_index){.tile_size = SHARED_TILE, .by_faction = true};
    }
    if (!w->indexed) spatial_build(w->index, w);
    w->indexed = true;
    /* A faction is often one player, far from most who look or listen for it. */
    for (faction_set left = factions &= w->index->layers; left; left &= left - 1)
        if (!box_overlaps(w->index->bounds[lowest_bit(left)], box_near(centre, radius + 1)))
            factions ^= left & -left;
    found->count = 0;
    if (factions) query_layers(w->index, w->memory, factions, place_xy(centre), radius, found);
    if (w->index->lowest == centre.z && w->index->highest == centre.z) return;
    int kept = 0;
    ARRAY_EACH (const neighbour, each, found) {
        found->items[kept] = *each;
        kept +=
            place_distance_squared(w->bodies.items[each->slot].position, centre) <= radius * radius;
    }
    found->count = kept;
}

void world_near(world *w, place centre, double radius, neighbour_list *found) {
    world_near_of(w, ALL_FACTIONS, centre, radius, found);
}
