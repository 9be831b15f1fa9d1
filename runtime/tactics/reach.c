#include "tactics/reach.h"

#include "grid/path.h"
#include "world/footing.h"
#include "world/space.h"

reach *reach_create(world *w) {
    reach *r = NEW(w->memory, reach);
    r->world = w;
    r->flood = flood_create(w->memory);
    return r;
}

bool reach_footing(const world *w, agent_id id, const nav **layer, cell *node) {
    const body *b = world_body(w, id);
    *layer = nav_for(world_ground(w, id), b->def->radius);
    int64_t work = 0;
    return footing_node(*layer, b->position, node, &work);
}

bool reach_connects(const world *w, agent_id id, place to) {
    return space_can_walk(w, world_body(w, id)->position, to, bulk_of(w, id));
}

double reach_distance(reach *r, agent_id id, place to, double range) {
    const nav *layer;
    cell start, goal;
    if (!reach_footing(r->world, id, &layer, &start) || !node_under(layer, to, &goal))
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

const place_list *reach_path(reach *r, agent_id id, place to, double range) {
    world *w = r->world;
    const body *b = world_body(w, id);
    cell node;
    if (isinf(reach_distance(r, id, to, range)) || !node_under(r->layer, to, &node)) return NULL;
    polyline *path = &r->turns;
    path->count = 0;
    for (; !cell_equal(node, r->origin); node = flood_step_back(r->flood, r->layer, node))
        array_push(w->memory, path, nav_position(r->layer, node));
    array_push(w->memory, path, nav_position(r->layer, node));
    array_push(w->memory, path, place_xy(b->position));
    for (vec2 *first = path->items, *last = first + path->count - 1; first < last;
         first++, last--) {
        vec2 swapped = *first;
        *first = *last;
        *last = swapped;
    }
    const grid *map = world_ground(w, id);
    w->work += path_smooth(map, path, b->def->radius);
    r->path.count = 0;
    ARRAY_EACH (const vec2, turn, path)
        array_push(w->memory, &r->path, point_place(map, *turn));
    return &r->path;
}

static void forget(void *self) {
    ((reach *)self)->layer = NULL;
}

static void cell_changed(void *self, cell at) {
    (void)at;
    forget(self);
}

static void level_changed(void *self, bool regridded) {
    if (regridded) forget(self);
}

const system_type REACH_SYSTEM = {
    .name = "reach",
    .step = forget,
    .cell_changed = cell_changed,
    .level_changed = level_changed,
};
