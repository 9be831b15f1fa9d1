/* Straight stretches between two places, measured as seen from above. */
#ifndef SKULK_BASE_SPAN_H
#define SKULK_BASE_SPAN_H

#include "base/place.h"

typedef struct span {
    place from, to;
} span;

static inline double span_distance(span line, place at) {
    vec2 along = place_sub(line.to, line.from);
    double squared = vec2_dot(along, along);
    double t = squared > 0 ? vec2_dot(place_sub(at, line.from), along) / squared : 0;
    return place_distance(at, place_along(line.from, along, clamp(t, 0, 1)));
}

/* Positive to the right of the line, and negative to its left. */
static inline double span_side(span line, place at) {
    return vec2_cross(place_sub(line.to, line.from), place_sub(at, line.from));
}

/* Whether each passes from one side of the other to the other. Touching is not crossing. */
static inline bool spans_cross(span a, span b) {
    return span_side(a, b.from) * span_side(a, b.to) < 0 &&
           span_side(b, a.from) * span_side(b, a.to) < 0;
}

#endif
