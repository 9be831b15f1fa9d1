/* Finds the nearest open node by scanning ever larger squares, a run of open nodes at a time. */
#include "grid/nav_layer.h"

/* Points farther off than this, in cells, are brought in so that their distances stay exact. */
#define FARTHEST 1e6

typedef struct hunt {
    const nav *layer;
    const cell *from;
    vec2 target; /* in nodes */
    cell centre; /* the node on the map that is nearest to it */
    cell best;
    double best_distance; /* squared */
    int64_t work;
} hunt;

static void consider(hunt *h, cell node) {
    double distance = vec2_distance_squared(h->target, (vec2){node.x, node.y});
    if (distance >= h->best_distance) return;
    if (h->from && !nav_connected(h->layer, *h->from, node)) return;
    h->best = node;
    h->best_distance = distance;
}

static void scan_row(hunt *h, int first, int last, int y) {
    const bit_plane *closed = &h->layer->axes[BY_ROW].closed;
    h->work += 1 + (last - first) / (4 * PLANE_RUN);
    for (int x = first; (x = plane_find(closed, x, last, y, false)) <= last; h->work++) {
        int end = min_int(plane_find(closed, x, last, y, true), last + 1);
        consider(h, (cell){min_int(max_int(h->centre.x, x), end - 1), y});
        x = end;
    }
}

static void scan_square(hunt *h, int reach) {
    const grid *map = h->layer->map;
    int first = max_int(h->centre.x - reach, 0),
        last = min_int(h->centre.x + reach, map->width - 1);
    int bottom = min_int(h->centre.y + reach, map->height - 1);
    for (int y = max_int(h->centre.y - reach, 0); y <= bottom; y++)
        scan_row(h, first, last, y);
}

bool nav_nearest(const nav *layer, vec2 point, const cell *from, cell *node, int64_t *work) {
    if (from && !nav_open(layer, *from)) return false;
    const grid *map = layer->map;
    vec2 at = grid_in_cells(map, point);
    vec2 target = {clamp(at.x - layer->span / 2.0, -FARTHEST, FARTHEST),
                   clamp(at.y - layer->span / 2.0, -FARTHEST, FARTHEST)};
    vec2 on_map = {clamp(target.x, 0, map->width - 1), clamp(target.y, 0, map->height - 1)};
    hunt h = {.layer = layer,
              .from = from,
              .target = target,
              .centre = {(int)ceil(on_map.x - 0.5), (int)ceil(on_map.y - 0.5)},
              .best_distance = INFINITY};

    for (int reach = 1;; reach *= 2) {
        scan_square(&h, reach);
        double nearest_outside = vec2_distance_squared(target, on_map) + reach * reach;
        if (h.best_distance <= nearest_outside || reach >= max_int(map->width, map->height)) break;
    }
    *work += h.work;
    if (h.best_distance == INFINITY) return false;
    *node = h.best;
    return true;
}
