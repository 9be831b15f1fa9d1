#include "grid/surfaces.h"

/* Metres. One who slides along a wall does not duck at each opening in it. */
static const double GRAZE = 0.02;

/* The most that a metre costs extra for being just beside dear ground. It is enough to keep a path
 * off corners, and too little to put it off a plank across a swamp. */
static const double BESIDE = 0.5;

/* The worst of each kind, of the cells that a round body is over. */
static surface worst_under(const grid *map, vec2 centre, double radius) {
    surface worst = PLAIN_SURFACE;
    radius = max_of(radius - GRAZE, 0);
    box near = box_around(centre, radius);
    cell min = grid_cell_at(map, near.min), max = grid_cell_at(map, near.max);
    for (cell at = min; at.y <= max.y; at.y++) {
        for (at.x = min.x; at.x <= max.x; at.x++) {
            if (!grid_contains(map, at) || grid_terrain(map, at)->surface.pace == 0) continue;
            vec2 offset = vec2_sub(centre, grid_centre(map, at));
            vec2 gap = {max_of(fabs(offset.x) - map->cell_size / 2, 0),
                        max_of(fabs(offset.y) - map->cell_size / 2, 0)};
            if (vec2_dot(gap, gap) > radius * radius) continue;
            surface own = grid_terrain(map, at)->surface;
            worst = (surface){max_of(worst.noise, own.noise), min_of(worst.pace, own.pace),
                              worst.crawl || own.crawl};
        }
    }
    return worst;
}

bool surface_is_low(const grid *map, vec2 centre, double radius) {
    return map->has_crawlspaces && worst_under(map, centre, radius).crawl;
}

/* Slow ground costs the metres that its delay is worth. */
static double toll_at(const grid *map, vec2 xy, const tread *walker) {
    surface ground = worst_under(map, xy, walker->radius);
    return 1 / ground.pace - 1 + walker->noise_cost * (ground.noise - 1) +
           (ground.crawl ? walker->crawl_cost : 0);
}

double surface_node_toll(const grid *map, vec2 xy, tread walker) {
    double own = toll_at(map, xy, &walker);
    walker.radius += map->cell_size / 2;
    return min_of(toll_at(map, xy, &walker), own + BESIDE);
}

double surface_line_toll(const grid *map, vec2 from, vec2 to, const tread *walker, int64_t *work) {
    double length = vec2_distance(from, to), sum = 0;
    int samples = (int)(4 * length * map->cells_per_metre) + 1;
    for (int i = 0; i < samples; i++)
        sum += toll_at(map, vec2_along(from, vec2_sub(to, from), (i + 0.5) / samples), walker);
    *work += samples;
    return length * sum / samples;
}
