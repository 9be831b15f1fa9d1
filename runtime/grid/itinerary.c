#include "grid/itinerary.h"

#include "grid/clearance.h"
#include "grid/nav_layer.h"

enum { HALVINGS = 4 };

void itinerary_add_back(itinerary *way, memory *owner, const network *net, const portal *through) {
    const passage *by = through->by;
    place seam = ways_place((ways){(network *)net, 0}, through->to);
    array_push(owner, way, (waymark){by ? by->to : seam, through->to.storey, by ? by->kind : NULL});
    array_push(owner, way, (waymark){by ? by->from : seam, through->from.storey, NULL});
}

void itinerary_reverse(itinerary *way) {
    for (int i = 0, j = way->count - 1; i < j; i++, j--) {
        waymark mark = way->items[i];
        way->items[i] = way->items[j];
        way->items[j] = mark;
    }
}

void itinerary_extend(itinerary *way, memory *owner, place start, place end) {
    waymark first = {start, way->items[0].storey, NULL};
    waymark last = {end, way->items[way->count - 1].storey, NULL};
    array_insert(owner, way, 0, first);
    array_push(owner, way, last);
}

static bool can_slide(const network *net, const waymark *from, const waymark *to, double radius) {
    return circle_can_slide(net->layers[from->storey]->map, place_xy(from->at), place_xy(to->at),
                            radius);
}

/* Whether it is neither the first nor the last of its leg. */
static bool is_inner(const itinerary *way, int index) {
    return index > 0 && index < way->count - 1 && !waymark_begins_leg(&way->items[index]) &&
           !waymark_begins_leg(&way->items[index + 1]);
}

/* Moves a corner along one of its stretches, toward `along`, as far as the way to `other` stays
 * clear. Returns the work. */
static int64_t draw_in(const network *net, waymark *corner, const waymark *along,
                       const waymark *other, double radius) {
    const grid *map = net->layers[corner->storey]->map;
    vec2 step = place_sub(along->at, corner->at);
    int64_t work = 0;
    for (int i = 0; i < HALVINGS && vec2_length(step = vec2_scale(step, 0.5)) > map->cell_size;
         i++) {
        vec2 tried = vec2_add(place_xy(corner->at), step);
        work += 5 + cell_index(fabs(tried.y - other->at.y) / map->cell_size, map->height);
        if (circle_can_slide(map, tried, place_xy(other->at), radius) &&
            circle_can_slide(map, tried, place_xy(along->at), radius))
            corner->at = place_at(tried, grid_floor_near(map, tried));
    }
    return work;
}

/* Open ground with a few small rocks leaves the search's turns far from anything to go round. */
static int64_t pull_taut(itinerary *way, const network *net, double radius) {
    int64_t work = 0;
    for (waymark *mark = way->items; mark < way->items + way->count; mark++) {
        if (!is_inner(way, (int)(mark - way->items))) continue;
        work += draw_in(net, mark, mark + 1, mark - 1, radius);
        work += draw_in(net, mark, mark - 1, mark + 1, radius);
    }
    return work;
}

static double toll_between(const network *net, const waymark *from, const waymark *to,
                           const tread *walker, int64_t *work) {
    return surface_line_toll(net->layers[to->storey]->map, place_xy(from->at), place_xy(to->at),
                             walker, work);
}

double itinerary_toll(const itinerary *way, const network *net, const tread *walker,
                      int64_t *work) {
    double toll = 0;
    for (const waymark *mark = way->items + 1; mark < way->items + way->count; mark++)
        if (!waymark_begins_leg(mark)) toll += toll_between(net, mark - 1, mark, walker, work);
    return toll;
}

/* Whether going straight from a mark to the one after `corner` costs no more than by that. */
static bool cut_pays(const network *net, const waymark *from, const waymark *corner,
                     const tread *walker, int64_t *work) {
    const waymark *to = corner + 1;
    double saved = place_distance(from->at, corner->at) + place_distance(corner->at, to->at) -
                   place_distance(from->at, to->at);
    double before = toll_between(net, from, corner, walker, work);
    before += toll_between(net, corner, to, walker, work);
    return toll_between(net, from, to, walker, work) <= before + saved + 1e-6;
}

int64_t itinerary_smooth_for(itinerary *way, const network *net, double radius,
                             const tread *walker) {
    const grid *map = net->layers[0]->map;
    waymark *mark = way->items;
    int64_t work = 0;
    int kept = min_int(way->count, 1);
    for (int i = 1; i < way->count; i++) {
        /* The mark before it is still there, or has been replaced by one of the same leg. */
        if (is_inner(way, i)) {
            /* A slide is tested a row of cells at a time. */
            double down = fabs(mark[i + 1].at.y - mark[kept - 1].at.y);
            work += 5 + cell_index(down / map->cell_size, map->height);
            if (can_slide(net, &mark[kept - 1], &mark[i + 1], radius) &&
                (!walker || cut_pays(net, &mark[kept - 1], &mark[i], walker, &work)))
                continue;
        }
        mark[kept++] = mark[i];
    }
    way->count = kept;
    return work;
}

int64_t itinerary_smooth(itinerary *way, const network *net, double radius) {
    int64_t work = itinerary_smooth_for(way, net, radius, NULL);
    return net->storeys && net->storeys->uneven ? work + pull_taut(way, net, radius) : work;
}

void itinerary_trim(itinerary *way, const network *net, double radius) {
    const waymark *mark = way->items;
    double step = radius + 2 * net->layers[0]->map->cell_size;
    for (int first = 0, end; first < way->count; first = end) {
        while (is_inner(way, first + 1) &&
               place_distance(mark[first].at, mark[first + 1].at) < step &&
               can_slide(net, &mark[first], &mark[first + 2], radius))
            array_remove(way, first + 1);
        for (end = itinerary_leg_end(way, first); end - first > 2; end--) {
            if (place_distance(mark[end - 2].at, mark[end - 1].at) >= step ||
                !can_slide(net, &mark[end - 3], &mark[end - 1], radius))
                break;
            array_remove(way, end - 2);
        }
    }
}

double itinerary_length(const waymark *marks, int count) {
    double length = 0;
    for (int i = 1; i < count; i++)
        length += place_distance(marks[i - 1].at, marks[i].at);
    return length;
}
