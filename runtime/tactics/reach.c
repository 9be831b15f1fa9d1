#include "tactics/reach.h"

#include "grid/path.h"
#include "world/footing.h"
#include "world/space.h"

/* A walk from cell to cell over open ground is less than this many times the straight line. */
static const double GRID_STRETCH = 1.1;

reach *reach_create(world *w) {
    reach *r = NEW(w->memory, reach);
    r->world = w;
    r->flood = flood_create(w->memory);
    return r;
}

bool reach_footing(const world *w, agent_id id, ways *over, foothold *node) {
    *over = world_ways(w, bulk_of(w, id));
    int64_t work = 0;
    return ways_footing(*over, world_body(w, id)->position, node, &work);
}

bool reach_connects(const world *w, agent_id id, place to) {
    return space_can_walk(w, world_body(w, id)->position, to, bulk_of(w, id));
}

static void spread(reach *r, ways over, foothold start, double range) {
    r->world->work += flood_run(r->flood, over, start, range);
    r->over = over;
    r->origin = start;
    r->range = range;
}

double reach_distance(reach *r, agent_id id, place to, double range) {
    ways over;
    foothold start, goal;
    if (!reach_footing(r->world, id, &over, &start) || !ways_node_at(over, to, &goal))
        return INFINITY;
    if (!ways_may_be_within(over, start, goal, range)) return INFINITY;
    if (over.net != r->over.net || over.kinds != r->over.kinds ||
        !foothold_equal(start, r->origin)) {
        /* Most goals are near and in the open, so the first flood goes only as far as that. */
        double direct = place_distance(ways_place(over, start), ways_place(over, goal));
        spread(r, over, start, min_of(GRID_STRETCH * direct, range));
    }
    if (range > r->range && isinf(flood_distance(r->flood, goal))) spread(r, over, start, range);
    double distance = flood_distance(r->flood, goal);
    return distance <= range ? distance : INFINITY;
}

const itinerary *reach_path(reach *r, agent_id id, place to, double range) {
    world *w = r->world;
    const body *b = world_body(w, id);
    foothold node;
    if (isinf(reach_distance(r, id, to, range)) || !ways_node_at(r->over, to, &node)) return NULL;
    flood_way(r->flood, node, &r->path);
    array_insert(w->memory, &r->path, 0, (waymark){b->position, r->origin.storey, NULL});
    w->work += itinerary_smooth(&r->path, r->over.net, b->def->radius);
    return &r->path;
}

static void forget(void *self) {
    ((reach *)self)->over.net = NULL;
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
