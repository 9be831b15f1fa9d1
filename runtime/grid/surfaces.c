#include "grid/surfaces.h"

/* Metres. One who slides along a wall does not duck at each opening in it. */
static const double GRAZE = 0.02;

bool surface_is_low(const grid *map, vec2 centre, double radius) {
    if (!map->has_crawlspaces) return false;
    radius = max_of(radius - GRAZE, 0);
    box near = box_around(centre, radius);
    cell min = grid_cell_at(map, near.min), max = grid_cell_at(map, near.max);
    for (cell at = min; at.y <= max.y; at.y++) {
        for (at.x = min.x; at.x <= max.x; at.x++) {
            if (!grid_contains(map, at) || !grid_terrain(map, at)->surface.crawl) continue;
            vec2 offset = vec2_sub(centre, grid_centre(map, at));
            vec2 gap = {max_of(fabs(offset.x) - map->cell_size / 2, 0),
                        max_of(fabs(offset.y) - map->cell_size / 2, 0)};
            if (vec2_dot(gap, gap) <= radius * radius) return true;
        }
    }
    return false;
}

double surface_toll(const grid *map, vec2 xy, const tread *walker) {
    surface ground = surface_at(map, xy);
    return 1 / ground.pace - 1 + walker->noise_cost * max_of(ground.noise - 1, 0) +
           (surface_is_low(map, xy, walker->radius) ? walker->crawl_cost : 0);
}

double surface_node_toll(const grid *map, vec2 xy, tread walker) {
    walker.radius += map->cell_size / 4;
    return surface_toll(map, xy, &walker);
}

double surface_line_toll(const grid *map, vec2 from, vec2 to, const tread *walker, int64_t *work) {
    double length = vec2_distance(from, to), sum = 0;
    int samples = (int)(4 * length * map->cells_per_metre) + 1;
    for (int i = 0; i < samples; i++)
        sum += surface_toll(map, vec2_along(from, vec2_sub(to, from), (i + 0.5) / samples), walker);
    *work += samples;
    return length * sum / samples;
}
