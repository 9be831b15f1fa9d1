#include "grid/touch.h"

#include "grid/ray.h"

/* In cells: how far behind a face a thing may be set, and how far before it the hand stops. */
static const double DEEPEST = 0.75, HAIR = 1e-3;

enum { FACES = 4 };

/* Lists the places just outside a cell that are abreast of a point in it, and not too far from it.
 * Returns how many. */
static int faces_near(const grid *map, cell at, vec2 point, vec2 found[FACES]) {
    vec2 inside = grid_in_cells(map, point);
    inside = (vec2){clamp(inside.x, at.x + HAIR, at.x + 1 - HAIR),
                    clamp(inside.y, at.y + HAIR, at.y + 1 - HAIR)};
    const vec2 faces[FACES] = {{at.x - HAIR, inside.y},
                               {at.x + 1 + HAIR, inside.y},
                               {inside.x, at.y - HAIR},
                               {inside.x, at.y + 1 + HAIR}};
    int count = 0;
    for (int i = 0; i < FACES; i++)
        if (vec2_distance(faces[i], inside) <= DEEPEST)
            found[count++] = vec2_scale(faces[i], map->cell_size);
    return count;
}

/* Lists the places at which a point can be touched. Returns how many. */
static int handholds(const grid *map, vec2 point, double height, vec2 found[FACES]) {
    cell at = grid_cell_at(map, point);
    if (!grid_contains(map, at)) return 0;
    if (terrain_barrier(grid_terrain(map, at)) > height) return faces_near(map, at, point, found);
    found[0] = point;
    return 1;
}

static bool reaches_any(const grid *map, vec2 from, const vec2 *ends, int count, double height) {
    vec2 starts[FACES];
    for (int i = handholds(map, from, height, starts) - 1; i >= 0; i--)
        for (const vec2 *end = ends; end < ends + count; end++)
            if (ray_clear(map, (ray){starts[i], *end, height, height}, RAY_TOUCH)) return true;
    return false;
}

bool touch_reaches(const grid *map, vec2 from, vec2 to, double height) {
    vec2 ends[FACES];
    return reaches_any(map, from, ends, handholds(map, to, height, ends), height);
}

bool touch_reaches_cell(const grid *map, vec2 from, cell to, double height) {
    vec2 ends[FACES];
    return cell_equal(grid_cell_at(map, from), to) ||
           reaches_any(map, from, ends, faces_near(map, to, from, ends), height);
}
