/* A designer's function of one number: straight lines through a few points, level past the ends. */
#ifndef SKULK_BASE_CURVE_H
#define SKULK_BASE_CURVE_H

#include "base/maths.h"

enum { CURVE_POINTS = 8 };

typedef struct curve {
    int count;
    vec2 points[CURVE_POINTS]; /* in order of x */
} curve;

static inline double curve_at(const curve *c, double x) {
    if (x <= c->points[0].x) return c->points[0].y;
    for (int i = 1; i < c->count; i++) {
        vec2 a = c->points[i - 1], b = c->points[i];
        if (x < b.x) return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    }
    return c->points[c->count - 1].y;
}

#endif
