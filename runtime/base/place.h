/* Where something is. A vec2 is a direction, an offset or a velocity across the ground, or a point
 * within one grid. Only the functions here turn one into the other. */
#ifndef SKULK_BASE_PLACE_H
#define SKULK_BASE_PLACE_H

#include "base/maths.h"

typedef struct place {
    double x, y;
    double z; /* the height of the feet */
} place;

/* In metres, up or down. */
#define HIGHEST_PLACE 1e9

/* As seen from above. */
static inline vec2 place_xy(place at) {
    return (vec2){at.x, at.y};
}

static inline place place_at(vec2 point, double z) {
    return (place){point.x, point.y, z};
}

/* The offset across the ground that leads from `b` to `a`. */
static inline vec2 place_sub(place a, place b) {
    return (vec2){a.x - b.x, a.y - b.y};
}

/* These two keep the height. */
static inline place place_add(place at, vec2 offset) {
    return (place){at.x + offset.x, at.y + offset.y, at.z};
}

static inline place place_along(place from, vec2 direction, double distance) {
    return place_add(from, vec2_scale(direction, distance));
}

static inline place place_lerp(place a, place b, double t) {
    return place_at(vec2_lerp(place_xy(a), place_xy(b), t), a.z + (b.z - a.z) * t);
}

/* In three dimensions. */
static inline double place_distance_squared(place a, place b) {
    return vec2_distance_squared(place_xy(a), place_xy(b)) + (a.z - b.z) * (a.z - b.z);
}

static inline bool place_equal(place a, place b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline double place_distance(place a, place b) {
    return sqrt(place_distance_squared(a, b));
}

static inline box box_near(place centre, double radius) {
    return box_around(place_xy(centre), radius);
}

#endif
