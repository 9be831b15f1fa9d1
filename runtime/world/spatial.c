#include "world/spatial.h"

/* Tiles are numbered in reading order and wrap round a table of buckets, so the tiles that a
 * query covers in one row are one run of bodies. */

/* Near half the range of sight, so that a look covers few tiles. */
static const double SHARED_TILE = 10;

static int tile_along(const spatial_index *index, double metres, int tiles) {
    return (int)clamp(metres / index->tile_size, 0, tiles - 1);
}

static int tile_of(const spatial_index *index, vec2 at) {
    return tile_along(index, at.y, index->rows) * index->columns +
           tile_along(index, at.x, index->columns);
}

static void size_table(spatial_index *index, const world *w) {
    const grid *map = w->grid;
    double tiles_per_cell = map->cell_size / index->tile_size;
    index->columns = (int)min_of(map->width * tiles_per_cell, 30000) | 1;
    index->rows = (int)min_of(map->height * tiles_per_cell, 30000) + 1;
    int buckets = 16;
    while (buckets < w->population * 4 && buckets < index->columns * index->rows)
        buckets *= 2;
    index->bucket_mask = buckets - 1;
    index->starts.count = 0;
    array_extend(w->memory, &index->starts, buckets + 2);
    array_reserve(w->memory, &index->bodies, w->population);
    index->bodies.count = w->population;
}

void spatial_build(spatial_index *index, const world *w) {
    size_table(index, w);
    /* A counting sort. Counts go in two places on, so that filling leaves the starts in place. */
    int *starts = index->starts.items;
    EACH_SLOT (slot, w)
        starts[(tile_of(index, w->bodies.items[slot].position) & index->bucket_mask) + 2]++;
    for (int i = 2; i < index->starts.count; i++)
        starts[i] += starts[i - 1];
    EACH_SLOT (slot, w) {
        vec2 at = w->bodies.items[slot].position;
        int tile = tile_of(index, at);
        index->bodies.items[starts[(tile & index->bucket_mask) + 1]++] =
            (neighbour){at, slot, tile};
    }
}

typedef struct query {
    vec2 centre;
    double radius_squared;
    int first_tile, last_tile;
} query;

static void gather(const spatial_index *index, memory *owner, const query *q, int first_bucket,
                   int last_bucket, neighbour_list *found) {
    int begin = index->starts.items[first_bucket], end = index->starts.items[last_bucket + 1];
    array_reserve(owner, found, found->count + end - begin);
    for (int i = begin; i < end; i++) {
        const neighbour *other = &index->bodies.items[i];
        found->items[found->count] = *other;
        found->count += (other->tile >= q->first_tile) & (other->tile <= q->last_tile) &
                        (vec2_distance_squared(other->position, q->centre) <= q->radius_squared);
    }
}

void spatial_query(const spatial_index *index, memory *owner, vec2 centre, double radius,
                   neighbour_list *found) {
    found->count = 0;
    int left = tile_along(index, centre.x - radius, index->columns);
    int right = tile_along(index, centre.x + radius, index->columns);
    int bottom = tile_along(index, centre.y + radius, index->rows);
    int mask = index->bucket_mask;
    for (int row = tile_along(index, centre.y - radius, index->rows); row <= bottom; row++) {
        query q = {centre, radius * radius, row * index->columns + left,
                   row * index->columns + right};
        int first = q.first_tile & mask, last = q.last_tile & mask;
        if (right - left >= mask) {
            gather(index, owner, &q, 0, mask, found);
        } else if (first <= last) {
            gather(index, owner, &q, first, last, found);
        } else {
            gather(index, owner, &q, first, mask, found);
            gather(index, owner, &q, 0, last, found);
        }
    }
}

void world_near(world *w, vec2 centre, double radius, neighbour_list *found) {
    if (!w->index) {
        w->index = NEW(w->memory, spatial_index);
        w->index->tile_size = SHARED_TILE;
    }
    if (!w->indexed) spatial_build(w->index, w);
    w->indexed = true;
    spatial_query(w->index, w->memory, centre, radius, found);
}
