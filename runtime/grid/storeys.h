/* A level with height: grids that share x and y and lie one above another, and the passages that
 * lead from place to place without walking. Heights here are absolute. */
#ifndef SKULK_GRID_STOREYS_H
#define SKULK_GRID_STOREYS_H

#include "base/place.h"
#include "grid/ray.h"

/* The metres of floor under a storey that gives no depths. The lowest is solid all the way down. */
#define SLAB 0.25

enum { MOST_LINK_KINDS = 32 };

/* A bit for each kind of link, and above those a bit for each lock that links have. A passage has
 * just one. */
typedef uint64_t link_set;
#define ALL_LINKS (~(link_set)0)
#define LOCKED_LINKS (ALL_LINKS << MOST_LINK_KINDS)

/* One direction of a link. Costs are in metres of walk. */
typedef struct passage {
    place from, to;
    name kind;
    link_set bit;
    double cost;
    double leisure_speed, leisure_cost; /* it costs that much more to one who is slower than that */
    const grid *made_on;                /* for one that was generated: its storey... */
    cell edge;                          /* ...and the cell that it leads out of */
} passage;

typedef struct storeys {
    memory *memory;
    int count;
    grid *grids[MOST_STOREYS];     /* from the lowest */
    double ceilings[MOST_STOREYS]; /* where the walls of each end */
    bool uneven;                   /* some cell has a height or a depth of its own */
    ARRAY(passage) passages, draft;
    bool stale;     /* all the passages must be listed again... */
    bool changed;   /* ...or those near some cells... */
    cell low, high; /* ...which lie between these corners */
    int revision;   /* of those and of the cells: whatever is derived from them keeps a copy */
} storeys;

/* It does not own the grids. */
storeys *storeys_create(memory *owner, grid *const *grids, int count);
void storeys_destroy(storeys *all);

/* Notes that a cell has changed, on any storey. */
void storeys_touch(storeys *all, cell at);

/* The storey with the highest floor that is not more than a step above a place; or else the lowest
 * that has a floor there. Where none has, it goes by their own heights. Takes any place at all. */
grid *storeys_at(const storeys *all, place at);

/* The underside of a cell that has a floor. */
static inline double storeys_base(const grid *map, cell at) {
    const int16_t *depths = map->relief.depths;
    if (depths) return grid_floor(map, at) - depths[at.y * map->width + at.x] * 0.01;
    return map->storey == 0 ? -INFINITY : grid_floor(map, at) - SLAB;
}

/* The top of what stands on it, if that is `height` tall. */
static inline double storeys_top(const storeys *all, const grid *map, cell at, double height) {
    double floor = grid_floor(map, at), ceiling = all->ceilings[map->storey];
    if (height >= FULL_HEIGHT) return ceiling > floor ? ceiling : INFINITY;
    return all->uneven ? floor + height : min_of(floor + height, ceiling);
}

/* ---- storey_ray.c. As in grid/ray.h, but floors stop rays too. ---- */

bool storeys_clear(const storeys *all, ray line, ray_kind kind);
double storeys_reach(const storeys *all, ray line, ray_kind kind);

/* The metres of a line that lie in walls or in the ground. Each floor that it passes through counts
 * as a metre more. */
double storeys_thickness(const storeys *all, ray line);

/* What is at least this many metres tall is a wall, as far as sound and tools go. */
#define WALL_HEIGHT 1.9

#endif
