#include "grid/nav_layer.h"

enum { CHUNK = 32 }; /* the nodes that plane_write() takes */

/* A rectangle of nodes, as one axis sees it. Both corners are inside it. */
typedef struct area {
    cell min, max;
} area;

static cell along_axis(cell at, int axis) {
    return axis == BY_ROW ? at : (cell){at.y, at.x};
}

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
    cell min = along_axis(nodes.min, axis), max = along_axis(nodes.max, axis);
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

static nav *create_layer(const grid *map, int span) {
    nav *layer = NEW(map->memory, nav);
    layer->map = map;
    layer->span = span;
    for (int axis = 0; axis < AXES; axis++) {
        cell size = along_axis((cell){map->width, map->height}, axis);
        layer->axes[axis].closed = plane_create(map->memory, size.x, size.y);
        layer->axes[axis].forward_stops = plane_create(map->memory, size.x, size.y);
        layer->axes[axis].backward_stops = plane_create(map->memory, size.x, size.y);
        derive_axis(layer, axis, (area){{0, 0}, {map->width - 1, map->height - 1}});
    }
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
    int back = layer->span - 1 + margin;
    return (area){{max_int(at.x - back, 0), max_int(at.y - back, 0)},
                  {min_int(at.x + margin, layer->map->width - 1),
                   min_int(at.y + margin, layer->map->height - 1)}};
}

void nav_repair(nav *layer, cell changed) {
    for (int axis = 0; axis < AXES; axis++)
        derive_axis(layer, axis, nodes_over(layer, changed, 1));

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

static unsigned step_bit(int dx, int dy) {
    return 1U << step_toward(dx, dy);
}

unsigned nav_onward_steps(unsigned surroundings, int arrival) {
    unsigned legal = surroundings;
    if (!(surroundings & step_bit(0, -1))) legal &= ~0007U;
    if (!(surroundings & step_bit(0, 1))) legal &= ~0700U;
    if (!(surroundings & step_bit(-1, 0))) legal &= ~0111U;
    if (!(surroundings & step_bit(1, 0))) legal &= ~0444U;
    if (arrival == STAY) return legal;

    cell ahead = step_offset(arrival);
    unsigned wanted = 1U << arrival;
    if (step_is_diagonal(arrival))
        return legal & (wanted | step_bit(ahead.x, 0) | step_bit(0, ahead.y));

    for (int sign = -1; sign <= 1; sign += 2) {
        cell side = {sign * ahead.y, sign * ahead.x};
        if (surroundings & step_bit(side.x - ahead.x, side.y - ahead.y)) continue;
        wanted |= step_bit(side.x, side.y) | step_bit(side.x + ahead.x, side.y + ahead.y);
    }
    return legal & wanted;
}
