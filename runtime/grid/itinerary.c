#include "grid/itinerary.h"

#include "grid/clearance.h"
#include "grid/nav_layer.h"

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

int64_t itinerary_smooth(itinerary *way, const network *net, double radius) {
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
            if (can_slide(net, &mark[kept - 1], &mark[i + 1], radius)) continue;
        }
        mark[kept++] = mark[i];
    }
    way->count = kept;
    return work;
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
