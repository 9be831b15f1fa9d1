#include "tactics/reach.h"

bool reach_footing(const world *w, agent_id id, const nav **layer, cell *node) {
    const body *b = world_body(w, id);
    *layer = nav_for(w->grid, b->def->radius);
    return nav_node_at(*layer, b->position, node);
}

bool reach_connects(const world *w, agent_id id, vec2 to) {
    const nav *layer;
    cell start, goal;
    return reach_footing(w, id, &layer, &start) && nav_node_at(layer, to, &goal) &&
           nav_connected(layer, start, goal);
}

double reach_distance(reach *r, agent_id id, vec2 to, double range) {
    const nav *layer;
    cell start, goal;
    if (!reach_footing(r->world, id, &layer, &start) || !nav_node_at(layer, to, &goal))
        return INFINITY;
    if (layer != r->layer || start.x != r->origin.x || start.y != r->origin.y || range > r->range) {
        r->world->work += flood_run(r->flood, layer, start, range);
        r->layer = layer;
        r->origin = start;
        r->range = range;
    }
    double distance = flood_distance(r->flood, goal);
    return distance <= range ? distance : INFINITY;
}

void reach_forget(reach *r) {
    r->layer = NULL;
}
