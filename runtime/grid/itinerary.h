/* A path that may go from storey to storey. A leg is a run of its marks that are walked on one. */
#ifndef SKULK_GRID_ITINERARY_H
#define SKULK_GRID_ITINERARY_H

#include "grid/network.h"
#include "grid/surfaces.h"

typedef struct waymark {
    place at;
    int storey; /* at a seam there are two marks in one place, which differ in this */
    name link; /* the kind by which the way comes here from the mark before; NULL if it is walked */
} waymark;

typedef ARRAY(waymark) itinerary;

static inline bool waymark_begins_leg(const waymark *mark) {
    return mark->link || mark->storey != mark[-1].storey;
}

/* The index after the last of the leg that begins at `first`. */
static inline int itinerary_leg_end(const itinerary *way, int first) {
    int end = first + 1;
    while (end < way->count && !waymark_begins_leg(&way->items[end]))
        end++;
    return end;
}

/* Adds a mark on a grid's floor. */
static inline void itinerary_add(itinerary *way, const grid *map, vec2 xy) {
    array_push(map->memory, way,
               (waymark){place_at(xy, grid_floor_near(map, xy)), map->storey, NULL});
}

/* For one that is being built from its end: adds the far and then the near end of a portal. */
void itinerary_add_back(itinerary *way, memory *owner, const network *net, const portal *through);
void itinerary_reverse(itinerary *way);

/* Puts a mark before the first, and after the last, on the same storeys as those. */
void itinerary_extend(itinerary *way, memory *owner, place start, place end);

/* Drops the marks that a body of `radius` can cut past, keeping the ends of each leg. Returns the
 * work, as in grid/path.h. */
int64_t itinerary_smooth(itinerary *way, const network *net, double radius);

/* The same, but it cuts no corner where the ground would make that cost more. */
int64_t itinerary_smooth_for(itinerary *way, const network *net, double radius,
                             const tread *walker);

/* What the ground adds to the cost of all its legs. Adds to `*work`. */
double itinerary_toll(const itinerary *way, const network *net, const tread *walker, int64_t *work);

/* A search runs between nodes, so stepping to a leg's first node, or from its last, can be a step
 * back. This drops such marks. */
void itinerary_trim(itinerary *way, const network *net, double radius);

double itinerary_length(const waymark *marks, int count);

#endif
