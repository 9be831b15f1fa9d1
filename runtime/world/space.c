#include "world/space.h"

uint64_t space_in_view(const world *w, place eye, double eye_height, const place *targets,
                       int count, double height) {
    if (count <= 0) return 0;
    ray lines[MOST_IN_VIEW];
    bool clear[MOST_IN_VIEW];
    for (int i = 0; i < count; i++)
        lines[i] = space_ray((space_line){eye, targets[i], eye_height, height});
    ray_clear_batch(w->grid, lines, count, RAY_SIGHT, clear);
    uint64_t seen = 0;
    for (int i = 0; i < count; i++)
        seen |= (uint64_t)clear[i] << i;
    return seen;
}

bool space_nearest_fit(const world *w, place at, bulk size, place *found, int64_t *work) {
    *found = at;
    if (space_fits(w, at, size)) return true;
    const nav *layer = nav_for(world_grid_barring(w, at, size.barred), size.radius);
    cell node;
    if (!footing_node(layer, at, &node, work)) return false;
    place start = space_put(w, at, node_place(layer, node));
    if (!space_fits(w, start, size)) return false;
    *found = space_slide(w, start, at, size);
    return true;
}

bool space_can_walk(const world *w, place from, place to, bulk size) {
    const nav *layer = nav_for(world_grid_barring(w, from, size.barred), size.radius);
    cell start, goal;
    int64_t work = 0;
    return footing_node(layer, from, &start, &work) && node_under(layer, to, &goal) &&
           nav_connected(layer, start, goal);
}
