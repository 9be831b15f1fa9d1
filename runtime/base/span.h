/* Straight stretches between two points. */
#ifndef SKULK_BASE_SPAN_H
#define SKULK_BASE_SPAN_H

#include "base/maths.h"

typedef struct span {
    vec2 from, to;
} span;

static inline double span_distance(span line, vec2 at) {
    vec2 along = vec2_sub(line.to, line.from);
    double squared = vec2_dot(along, along);
    double t = squared > 0 ? vec2_dot(vec2_sub(at, line.from), along) / squared : 0;
    return vec2_distance(at, vec2_along(line.from, along, clamp(t, 0, 1)));
}

/* Positive to the right of the line, and negative to its left. */
static inline double span_side(span line, vec2 at) {
    return vec2_cross(vec2_sub(line.to, line.from), vec2_sub(at, line.from));
}

/* Whether each passes from one side of the other to the other. Touching is not crossing. */
static inline bool spans_cross(span a, span b) {
    return span_side(a, b.from) * span_side(a, b.to) < 0 &&
           span_side(b, a.from) * span_side(b, a.to) < 0;
}

#endif
