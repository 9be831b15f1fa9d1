/* Straight stretches between two places. Their sides are as seen from above. */
#ifndef SKULK_BASE_SPAN_H
#define SKULK_BASE_SPAN_H

#include "base/place.h"

typedef struct span {
    place from, to;
} span;

static inline double span_distance(span line, place at) {
    vec2 along = place_sub(line.to, line.from);
    double rise = line.to.z - line.from.z, squared = vec2_dot(along, along) + rise * rise;
    double ahead = vec2_dot(place_sub(at, line.from), along) + (at.z - line.from.z) * rise;
    double t = squared > 0 ? clamp(ahead / squared, 0, 1) : 0;
    place nearest = place_along(line.from, along, t);
    nearest.z += rise * t;
    return place_distance(at, nearest);
}

/* Positive to the right of the line, and negative to its left. */
static inline double span_side(span line, place at) {
    return vec2_cross(place_sub(line.to, line.from), place_sub(at, line.from));
}

/* Whether each passes from one side of the other to the other, and not over its head. Touching is
 * not crossing. */
static inline bool spans_cross(span a, span b) {
    const double headroom = 1.5;
    double a_from = span_side(b, a.from), a_to = span_side(b, a.to);
    double b_from = span_side(a, b.from), b_to = span_side(a, b.to);
    return a_from * a_to < 0 && b_from * b_to < 0 &&
           fabs(place_lerp(a.from, a.to, a_from / (a_from - a_to)).z -
                place_lerp(b.from, b.to, b_from / (b_from - b_to)).z) < headroom;
}

#endif
