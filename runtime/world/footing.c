#include "world/footing.h"

#include "grid/clearance.h"

bool footing_node(const nav *layer, vec2 point, cell *node, int64_t *work) {
    return nav_node_at(layer, point, node) || nav_nearest(layer, point, NULL, node, work);
}

bool footing_nearest(grid *map, vec2 point, double radius, vec2 *place, int64_t *work) {
    *place = point;
    if (circle_fits(map, point, radius)) return true;
    const nav *layer = nav_for(map, radius);
    cell node;
    if (!footing_node(layer, point, &node, work)) return false;
    vec2 start = nav_position(layer, node);
    if (!circle_fits(map, start, radius)) return false;
    *place = circle_move(map, start, point, radius);
    return true;
}
