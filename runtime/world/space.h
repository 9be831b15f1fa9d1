/* Every question about space: what is in view or in the line of fire, what a hand can touch, and
 * where a body can stand and walk. Nothing that asks here needs to know of cells. */
#ifndef SKULK_WORLD_SPACE_H
#define SKULK_WORLD_SPACE_H

#include "grid/clearance.h"
#include "grid/ray.h"
#include "grid/touch.h"
#include "world/footing.h"

/* ---- The ground ---- */

/* Whether a place is on the map. False for NaN. */
static inline bool space_contains(const world *w, place at) {
    return grid_contains_point(w->grid, place_xy(at));
}

/* Whether it is off the map, or in something that blocks movement. */
static inline bool space_solid(const world *w, place at) {
    return grid_solid(w->grid, cell_under(w->grid, at));
}

/* The place on the floor under another. */
static inline place space_floor(const world *w, place at) {
    (void)w;
    return (place){at.x, at.y, 0};
}

/* The metres by which a place is above its floor. */
static inline double space_elevation(const world *w, place at) {
    return at.z - space_floor(w, at).z;
}

/* The size of the smallest thing on the map, in metres: the side of a cell. */
static inline double space_grain(const world *w) {
    return w->grid->cell_size;
}

static inline bool space_has_shut_doors(const world *w) {
    return w->grid->shut_doors > 0;
}

/* ---- Lines of sight and of fire ---- */

/* Each height is above the place at that end, as an eye is above the feet. */
typedef struct space_line {
    place from, to;
    double from_height, to_height;
} space_line;

/* A line that keeps the height at which it starts. */
static inline space_line space_level_line(place from, place to, double height) {
    return (space_line){from, to, height, height + (from.z - to.z)};
}

/* A line whose heights are above the floor, however far above that its places are. */
static inline space_line space_floor_line(const world *w, place from, place to, double from_height,
                                          double to_height) {
    return (space_line){space_floor(w, from), space_floor(w, to), from_height, to_height};
}

/* For this folder alone. */
static inline ray space_ray(space_line line) {
    return (ray){place_xy(line.from), place_xy(line.to), line.from.z + line.from_height,
                 line.to.z + line.to_height};
}

/* Whether there is a line of sight, of fire or of touch, by the rules of grid/ray.h. */
static inline bool space_clear(const world *w, space_line line, ray_kind kind) {
    return ray_clear(w->grid, space_ray(line), kind);
}

/* The share of a line, from 0 to 1, before it is first blocked. It may end off the map. */
static inline double space_reach(const world *w, space_line line, ray_kind kind) {
    return ray_reach(w->grid, space_ray(line), kind);
}

enum { MOST_IN_VIEW = 64 };

/* A bit for each of up to MOST_IN_VIEW places: whether an eye would see something that is `height`
 * above it. It is quicker than asking one at a time. */
uint64_t space_in_view(const world *w, place eye, double eye_height, const place *targets,
                       int count, double height);

/* Whether something that no eye sees over lies between two places... */
static inline bool space_wall_between(const world *w, place from, place to) {
    return ray_meets_wall(w->grid, place_xy(from), place_xy(to));
}

/* ...and how many metres of it. */
static inline double space_wall_thickness(const world *w, place from, place to) {
    return ray_wall_thickness(w->grid, place_xy(from), place_xy(to));
}

/* Whether nothing stops a hand that is held `height` above `from`. See grid/touch.h. */
static inline bool space_touches(const world *w, place from, place to, double height) {
    return touch_reaches(w->grid, place_xy(from), place_xy(to), from.z + height);
}

/* ---- Round bodies, by the rules of grid/clearance.h ---- */

/* What decides where a body can go. */
typedef struct bulk {
    double radius;
    name barred; /* the doors that are walls to it; or NULL */
} bulk;

static inline bulk bulk_round(double radius) {
    return (bulk){radius, NULL};
}

static inline bulk bulk_of(const world *w, agent_id id) {
    return (bulk){world_body(w, id)->def->radius, world_agent(w, id)->barred};
}

static inline bool space_fits(const world *w, place at, bulk size) {
    return circle_fits(world_grid_barring(w, at, size.barred), place_xy(at), size.radius);
}

static inline bool space_can_slide(const world *w, place from, place to, bulk size) {
    return circle_can_slide(world_grid_barring(w, from, size.barred), place_xy(from), place_xy(to),
                            size.radius);
}

/* Where a body ends up when it makes for `to`, sliding along any walls that it meets. */
static inline place space_slide(const world *w, place from, place to, bulk size) {
    return place_at(circle_move(world_grid_barring(w, from, size.barred), place_xy(from),
                                place_xy(to), size.radius),
                    from.z);
}

/* Where a body ends up when it is put at `to`: as far above the floor as it was. */
static inline place space_put(const world *w, place from, place to) {
    return place_at(place_xy(to), space_floor(w, to).z + space_elevation(w, from));
}

/* `at` itself if a body fits there, or else the nearest place where one does. False if there is
 * none. Adds to `*work`. */
bool space_nearest_fit(const world *w, place at, bulk size, place *found, int64_t *work);

/* Whether a body at or near `from` could walk to `to`, however far. Takes constant time. */
bool space_can_walk(const world *w, place from, place to, bulk size);

#endif
