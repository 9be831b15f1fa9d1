/* Rays with height. Every test is exactly symmetric, and nothing passes between two blocking
 * cells that touch at a corner. An end that is off the map (or NaN) is inside a wall.
 *
 * A ray that only grazes a cell's corner is over that cell, so sight cuts no corner that a path
 * could not. An end on the line between two cells is in the one that grid_cell_at() gives. */
#ifndef SKULK_GRID_RAY_H
#define SKULK_GRID_RAY_H

#include "grid/grid.h"

typedef struct ray {
    vec2 from, to;
    double from_height, to_height;
} ray;

/* What a ray is stopped by. */
typedef enum ray_kind {
    RAY_SIGHT,
    RAY_SHOT,
    RAY_CLOSE_SIGHT, /* as sight, but it parts grass and the like, unless that is of full height */
    RAY_TOUCH        /* by terrain_barrier() */
} ray_kind;

/* The height below which a terrain stops a kind of ray. */
static inline double ray_barrier(const terrain *ground, ray_kind kind) {
    if (kind == RAY_TOUCH) return terrain_barrier(ground);
    if (kind == RAY_SHOT && !ground->stops_shots) return -INFINITY;
    if (ground->height >= FULL_HEIGHT) return INFINITY;
    return kind == RAY_CLOSE_SIGHT && terrain_barrier(ground) == 0 ? -INFINITY : ground->height;
}

/* A cell blocks a ray that is anywhere below the cell's height while over it. */
bool ray_passes(const grid *map, const ray *line, ray_kind kind);

/* The same. It is inline since a ray that has only just been made is slow to copy. */
static inline bool ray_clear(const grid *map, ray line, ray_kind kind) {
    return ray_passes(map, &line, kind);
}

/* Gives ray_clear()'s answer for each of `count` rays, which need have nothing in common. From
 * about four rays up, it is quicker than asking one at a time. */
void ray_clear_batch(const grid *map, const ray *lines, int count, ray_kind kind, bool *clear);

/* The share of the ray, from 0 to 1, before it is first blocked. `to` may be off the map. */
double ray_reach(const grid *map, ray line, ray_kind kind);

/* Cuts a ray with finite ends down to the part that is over the map. False if none is. */
bool ray_clip(const grid *map, ray *line);

/* Whether a line touches a cell that blocks sight fully. */
static inline bool ray_meets_wall(const grid *map, vec2 from, vec2 to) {
    return !ray_clear(map, (ray){from, to, FULL_HEIGHT, FULL_HEIGHT}, RAY_SIGHT);
}

/* The metres of a line that lie in such cells. A wall whose cells touch only at their corners is
 * a cell thick all along. */
double ray_wall_thickness(const grid *map, vec2 from, vec2 to);

/* The same if that is less than `enough`. Otherwise it is at least that, and at most the same. */
double ray_wall_thickness_up_to(const grid *map, vec2 from, vec2 to, double enough);

#endif
