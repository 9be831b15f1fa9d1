#include "grid/jump_cache.h"
#include "grid/nav_layer.h"

enum { CHUNK = 32 }; /* the nodes that plane_write() takes */

static uint32_t closed_chunk(const bit_plane *solid, int span, cell at, int rows) {
    if (at.y + span > rows) return UINT32_MAX;
    uint64_t any_row = 0, any_cell = 0;
    for (int i = 0; i < span; i++)
        any_row |= plane_read(solid, at.x, at.y + i);
    for (int i = 0; i < span; i++)
        any_cell |= any_row >> i;
    return (uint32_t)any_cell;
}

static uint32_t stops_chunk(const bit_plane *closed, cell at, int direction) {
    uint64_t stops = plane_read(closed, at.x, at.y);
    for (int side = at.y - 1; side <= at.y + 1; side += 2)
        stops |= plane_read(closed, at.x - direction, side) & ~plane_read(closed, at.x, side);
    return (uint32_t)stops;
}

/* Works out the planes of one axis afresh, over at least this area. */
static void derive_axis(nav *layer, int axis, area nodes) {
    nav_axis *planes = &layer->axes[axis];
    const bit_plane *solid = &layer->map->solid[axis];
    int rows = axis == BY_ROW ? layer->map->height : layer->map->width;
    cell min = nav_along(nodes.min, axis), max = nav_along(nodes.max, axis);
    min.x -= min.x % CHUNK;

    for (cell at = min; at.y <= max.y; at.y++)
        for (at.x = min.x; at.x <= max.x; at.x += CHUNK)
            plane_write(&planes->closed, at.x, at.y, closed_chunk(solid, layer->span, at, rows));

    for (cell at = min; at.y <= max.y; at.y++) {
        for (at.x = min.x; at.x <= max.x; at.x += CHUNK) {
            plane_write(&planes->forward_stops, at.x, at.y, stops_chunk(&planes->closed, at, 1));
            plane_write(&planes->backward_stops, at.x, at.y, stops_chunk(&planes->closed, at, -1));
        }
    }
}

/* Over the chunks that derive_axis() would write. */
static int count_jump_points(const nav *layer, int axis, area nodes) {
    const nav_axis *planes = &layer->axes[axis];
    cell min = nav_along(nodes.min, axis), max = nav_along(nodes.max, axis);
    int count = 0;
    for (int y = min.y; y <= max.y; y++) {
        for (int x = min.x - min.x % CHUNK; x <= max.x; x += CHUNK) {
            uint64_t open = ~plane_read(&planes->closed, x - 1, y);
            uint64_t pairs = open & open >> 1; /* a run must have a node to come from */
            uint64_t forward = (uint32_t)(plane_read(&planes->forward_stops, x, y) & pairs);
            uint64_t backward = (uint32_t)(plane_read(&planes->backward_stops, x, y) & pairs >> 1);
            count += __builtin_popcountll(forward << CHUNK | backward);
        }
    }
    return count;
}

/* Eight nodes in a row, a byte for each: 1 if it is open. */
static uint64_t open_bytes(const bit_plane *closed, int x, int y) {
    const uint64_t each_byte = 0x0101010101010101, own_bit = 0x8040201008040201;
    uint64_t bits = (uint8_t)~plane_read(closed, x, y) * each_byte & own_bit;
    return (bits + 0x7f * each_byte) >> 7 & each_byte;
}

/* Eight nodes at a time, over at least this area. */
static void derive_surroundings(nav *layer, area nodes) {
    const bit_plane *closed = &layer->axes[BY_ROW].closed;
    for (int y = nodes.min.y; y <= nodes.max.y; y++) {
        for (int x = nodes.min.x; x <= nodes.max.x; x += 8) {
            uint64_t sets = 0;
#pragma GCC unroll 8
            for (int step = 0; step < STEPS; step++)
                sets |= open_bytes(closed, x + step_offset(step).x, y + step_offset(step).y)
                        << step;
            store_bits(&layer->surroundings[y * layer->stride + x], sets);
        }
    }
}

/* Works out all but the regions afresh, over at least this area. */
static void derive(nav *layer, area nodes) {
    for (int axis = 0; axis < AXES; axis++) {
        layer->jump_points -= count_jump_points(layer, axis, nodes);
        derive_axis(layer, axis, nodes);
        layer->jump_points += count_jump_points(layer, axis, nodes);
    }
    derive_surroundings(layer, nodes);
}

static nav *create_layer(const grid *map, int span) {
    nav *layer = NEW(map->memory, nav);
    layer->map = map;
    layer->span = span;
    for (int axis = 0; axis < AXES; axis++) {
        cell size = nav_along((cell){map->width, map->height}, axis);
        layer->axes[axis].closed = plane_create(map->memory, size.x, size.y);
        layer->axes[axis].forward_stops = plane_create(map->memory, size.x, size.y);
        layer->axes[axis].backward_stops = plane_create(map->memory, size.x, size.y);
    }
    layer->stride = map->width + 7; /* the last eight written may start at the last node */
    layer->surroundings =
        memory_resize(map->memory, NULL, (size_t)layer->stride * (size_t)map->height);
    derive(layer, (area){{0, 0}, {map->width - 1, map->height - 1}});
    steps_tabulate(&layer->onward);
    layer->jumps = jump_cache_create(layer);
    regions_init(&layer->regions, map->memory, &layer->axes[BY_ROW].closed, map->width,
                 map->height);
    return layer;
}

void nav_destroy(nav *layer) {
    memory *owner = layer->map->memory;
    for (int axis = 0; axis < AXES; axis++) {
        plane_destroy(owner, &layer->axes[axis].closed);
        plane_destroy(owner, &layer->axes[axis].forward_stops);
        plane_destroy(owner, &layer->axes[axis].backward_stops);
    }
    memory_free(owner, layer->surroundings);
    jump_cache_destroy(layer->jumps);
    regions_free(&layer->regions);
    memory_free(owner, layer);
}

nav *nav_for(grid *map, double radius) {
    /* A body that is a whole number of cells wide must not be rounded up to one more. */
    int span = (int)clamp(ceil(2 * radius / map->cell_size - 1e-9), 1, NAV_WIDEST);
    if (!map->layers[span - 1]) map->layers[span - 1] = create_layer(map, span);
    return map->layers[span - 1];
}

/* The nodes whose blocks hold a cell, and `margin` more all round, as far as the map goes. */
static area nodes_over(const nav *layer, cell at, int margin) {
    cell first = step_from(at, NORTH_WEST, layer->span - 1);
    return area_around(layer->map, (area){first, at}, margin);
}

void nav_repair(nav *layer, cell changed) {
    area touched = nodes_over(layer, changed, 1);
    derive(layer, touched);
    jump_cache_forget(layer->jumps, touched);

    area nodes = nodes_over(layer, changed, 0);
    for (cell node = nodes.min; node.y <= nodes.max.y; node.y++)
        for (node.x = nodes.min.x; node.x <= nodes.max.x; node.x++)
            regions_set(&layer->regions, node, nav_open(layer, node));
}

bool nav_open(const nav *layer, cell node) {
    return grid_contains(layer->map, node) && !nav_closed(layer, node.x, node.y);
}

vec2 nav_position(const nav *layer, cell node) {
    double half = layer->span / 2.0;
    return vec2_scale((vec2){node.x + half, node.y + half}, layer->map->cell_size);
}

bool nav_node_at(const nav *layer, vec2 point, cell *node) {
    cell under = grid_cell_at(layer->map, point);
    if (grid_solid(layer->map, under)) return false;

    double nearest = INFINITY;
    area nodes = nodes_over(layer, under, 0);
    for (cell at = nodes.min; at.y <= nodes.max.y; at.y++) {
        for (at.x = nodes.min.x; at.x <= nodes.max.x; at.x++) {
            double distance = vec2_distance_squared(point, nav_position(layer, at));
            if (distance >= nearest || nav_closed(layer, at.x, at.y)) continue;
            nearest = distance;
            *node = at;
        }
    }
    return nearest < INFINITY;
}

bool nav_connected(const nav *layer, cell a, cell b) {
    return nav_open(layer, a) && nav_open(layer, b) &&
           regions_label(&layer->regions, a) == regions_label(&layer->regions, b);
}

bool nav_largest_region(const nav *layer, cell *node) {
    return regions_largest(&layer->regions, node);
}
