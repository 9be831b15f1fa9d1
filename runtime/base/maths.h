/* Points, directions and angles. Angles are in degrees: 0 is +x and 90 is +y. */
#ifndef SKULK_BASE_MATHS_H
#define SKULK_BASE_MATHS_H

#include <math.h>
#include <stdbool.h>

typedef struct vec2 {
    double x, y;
} vec2;

typedef struct box {
    vec2 min, max;
} box;

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double min_of(double a, double b) {
    return a < b ? a : b;
}

static inline double max_of(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double x, double low, double high) {
    return min_of(max_of(x, low), high);
}

static inline vec2 vec2_add(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec2_sub(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 vec2_scale(vec2 v, double factor) {
    return (vec2){v.x * factor, v.y * factor};
}

/* The point `distance` along `direction` from `from`. */
static inline vec2 vec2_along(vec2 from, vec2 direction, double distance) {
    return vec2_add(from, vec2_scale(direction, distance));
}

static inline vec2 vec2_lerp(vec2 a, vec2 b, double t) {
    return vec2_along(a, vec2_sub(b, a), t);
}

static inline double vec2_dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive when `b` points to the right of `a`. */
static inline double vec2_cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn to the right. */
static inline vec2 vec2_right(vec2 v) {
    return (vec2){-v.y, v.x};
}

static inline double vec2_length(vec2 v) {
    return sqrt(vec2_dot(v, v));
}

static inline double vec2_distance_squared(vec2 a, vec2 b) {
    return vec2_dot(vec2_sub(a, b), vec2_sub(a, b));
}

static inline double vec2_distance(vec2 a, vec2 b) {
    return sqrt(vec2_distance_squared(a, b));
}

/* Zero stays zero. */
static inline vec2 vec2_unit(vec2 v) {
    double length = vec2_length(v);
    return length > 0 ? vec2_scale(v, 1 / length) : v;
}

static inline vec2 vec2_limit(vec2 v, double longest) {
    return vec2_dot(v, v) > longest * longest ? vec2_scale(v, longest / vec2_length(v)) : v;
}

static inline box box_around(vec2 centre, double radius) {
    return (box){{centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}};
}

static inline bool box_overlaps(box a, box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

vec2 vec2_from_angle(double degrees);

/* In [0, 360). Zero has the angle 0. */
double vec2_angle(vec2 v);

/* The same direction, in [0, 360). */
static inline double angle_wrap(double degrees) {
    if (degrees <= -360 || degrees >= 720) degrees = fmod(degrees, 360);
    if (degrees < 0) degrees += 360;
    return degrees >= 360 ? degrees - 360 : degrees;
}

/* The shorter turn from one direction to another, in [-180, 180). */
static inline double angle_between(double from, double to) {
    return angle_wrap(to - from + 180) - 180;
}

#endif
