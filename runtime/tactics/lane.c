#include "tactics/lane.h"

/* Metres between the places at which a way out is tried. */
static const double STRIDE = 0.25;

/* Metres more that a way out counts as, if it crosses the middle of the lane. */
static const double CROSSING = 0.5;

/* A place as metres ahead of the owner, and metres to its right. */
static vec2 within(const lane *strip, place at) {
    vec2 offset = place_sub(at, strip->from);
    return (vec2){vec2_dot(offset, strip->ahead), vec2_dot(offset, vec2_right(strip->ahead))};
}

static place place_in(const lane *strip, double along, double across) {
    return place_along(place_along(strip->from, strip->ahead, along), vec2_right(strip->ahead),
                       across);
}

static double width_at(const lane *strip, double along) {
    return strip->width + strip->flare * max_of(along, 0);
}

static double side_of(vec2 local) {
    return local.y < 0 ? -1 : 1;
}

static bool can_walk(const bystander *who, place from, place to) {
    return space_can_slide(who->world, from, to, who->size);
}

bool lane_holds(const lane *strip, place at, double more) {
    vec2 local = within(strip, at);
    return local.x > -more && local.x < strip->length + more &&
           fabs(local.y) < width_at(strip, local.x) + more;
}

bool lane_parts(const lane *strip, place from, place to) {
    vec2 a = within(strip, from), b = within(strip, to);
    if (a.y * b.y >= 0) return false;
    double along = a.x + (b.x - a.x) * a.y / (a.y - b.y);
    return along > -strip->width && along < strip->length;
}

vec2 lane_skirt(const lane *strip, place at, vec2 velocity) {
    vec2 local = within(strip, at);
    vec2 outward = vec2_scale(vec2_right(strip->ahead), side_of(local));
    if (fabs(local.y) < width_at(strip, local.x))
        outward = vec2_scale(strip->ahead, local.x < strip->length / 2 ? -1 : 1);
    return vec2_along(velocity, outward, max_of(-vec2_dot(velocity, outward), 0));
}

typedef struct way_out {
    double cost;
    place next;
} way_out;

/* Tries turning off to either side, `shift` metres along. False if it cannot get that far. */
static bool try_turning(const lane *strip, const bystander *who, double more, double shift,
                        way_out *best) {
    vec2 local = within(strip, who->at);
    double along = local.x + shift;
    /* Sliding along a wall brings it round a door's jamb. */
    place straight = place_in(strip, along, local.y);
    place turn = space_slide(who->world, who->at, straight, who->size);
    if (place_distance(turn, straight) > width_at(strip, along)) return false;
    for (int side = -1; side <= 1; side += 2) {
        place refuge = place_in(strip, along, side * (width_at(strip, along) + more));
        double cost = fabs(shift) + place_distance(straight, refuge) +
                      (side == side_of(local) ? 0 : CROSSING);
        if (cost >= best->cost || !can_walk(who, turn, refuge)) continue;
        *best = (way_out){cost, can_walk(who, who->at, refuge) ? refuge : turn};
    }
    return true;
}

place lane_way_out(const lane *strip, const bystander *who, double more, double ahead,
                   double back) {
    vec2 local = within(strip, who->at);
    way_out best = {INFINITY, place_in(strip, -strip->width, side_of(local) * strip->width / 2)};
    if (back > 0) best.cost = local.x + strip->width + 2 * width_at(strip, local.x) + CROSSING;
    for (int i = 0; i * STRIDE <= min_of(ahead, best.cost); i++)
        if (!try_turning(strip, who, more, i * STRIDE, &best)) break;
    for (int i = 1; i * STRIDE <= min_of(min_of(back, local.x), best.cost); i++)
        if (!try_turning(strip, who, more, -i * STRIDE, &best)) break;
    return best.next;
}

bool lane_way_round(const lane *strip, const bystander *who, double more, place *next) {
    vec2 local = within(strip, who->at);
    double berth = strip->width + more, side = side_of(local);
    place near = place_in(strip, -2 * berth, side * berth);
    place far = place_in(strip, -2 * berth, -side * berth);
    *next = local.x > -berth ? near : far;
    return can_walk(who, who->at, *next) && can_walk(who, *next, far);
}
