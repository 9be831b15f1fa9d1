#include "grid/clearance.h"
#include "grid/path.h"

/* A slide is tested a row of cells at a time. */
static int64_t work_to_slide(const grid *map, vec2 from, vec2 to) {
    return 5 + cell_index(fabs(to.y - from.y) / map->cell_size, map->height);
}

int64_t path_smooth(const grid *map, polyline *points, double radius) {
    if (points->count < 3) return 0;
    vec2 *point = points->items;
    int64_t work = 0;
    int kept = 1;
    for (int i = 1; i < points->count - 1; i++) {
        work += work_to_slide(map, point[kept - 1], point[i + 1]);
        if (!circle_can_slide(map, point[kept - 1], point[i + 1], radius)) point[kept++] = point[i];
    }
    point[kept] = point[points->count - 1];
    points->count = kept + 1;
    return work;
}

double polyline_length(const polyline *points) {
    double length = 0;
    for (int i = 1; i < points->count; i++)
        length += vec2_distance(points->items[i - 1], points->items[i]);
    return length;
}
