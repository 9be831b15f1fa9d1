/* Every question about space: what is in view or in the line of fire, what a hand can touch, and
 * where a body can stand and walk. Nothing that asks here needs to know of cells. */
#ifndef SKULK_WORLD_SPACE_H
#define SKULK_WORLD_SPACE_H

#include "grid/clearance.h"
#include "grid/ray.h"
#include "grid/surfaces.h"
#include "grid/touch.h"
#include "world/footing.h"

/* ---- The ground ---- */

/* Whether a place is on the map. False for NaN. */
static inline bool space_contains(const world *w, place at) {
    return grid_contains_point(w->grid, place_xy(at));
}

/* Whether it is off the map, or in something that blocks movement. */
static inline bool space_solid(const world *w, place at) {
    return grid_solid(world_grid_at(w, at), cell_under(w->grid, at));
}

/* The place on the floor that another belongs to: see storeys_at(). */
static inline place space_floor(const world *w, place at) {
    return w->storeys ? point_place(world_grid_at(w, at), place_xy(at)) : (place){at.x, at.y, 0};
}

/* The place on the lowest floor at a point, which is what one with no height stands for. */
static inline place space_lowest(const world *w, vec2 at) {
    return space_floor(w, place_at(at, -INFINITY));
}

/* The metres by which a place is above its floor. */
static inline double space_elevation(const world *w, place at) {
    return at.z - space_floor(w, at).z;
}

/* Whether it is in the ground: more than a step below every floor there. A flat level says nothing
 * of how high its ground is. */
static inline bool space_buried(const world *w, place at) {
    return w->storeys && space_elevation(w, at) < -w->grid->relief.step;
}

/* The floor that bears a body at a place. That is the one it belongs to, unless it stands with its
 * middle just over the edge of a higher one, as a game's own physics may let it. */
place space_support(const world *w, place at);

/* A place moved across the ground, and up or down with the floor that it is on. */
static inline place space_over_ground(const world *w, place from, vec2 offset) {
    place to = place_add(from, offset);
    if (!w->storeys || !w->storeys->uneven) return to;
    const grid *map = world_grid_at(w, from);
    cell under = cell_under(map, to);
    if (grid_contains(map, under) && !grid_terrain(map, under)->open_air)
        to.z += grid_floor(map, under) - grid_floor_near(map, place_xy(from));
    return to;
}

/* The size of the smallest thing on the map, in metres: the side of a cell. */
static inline double space_grain(const world *w) {
    return w->grid->cell_size;
}

/* The metres that a body can step up. */
static inline double space_step(const world *w) {
    return w->grid->relief.step;
}

/* What a body walks on. One that is on a link has nothing underfoot. */
static inline surface space_underfoot(const world *w, const body *b) {
    if (!w->grid->has_surfaces || b->kind == BODY_CROSSING) return PLAIN_SURFACE;
    return surface_at(world_grid_at(w, b->position), place_xy(b->position));
}

static inline bool space_has_slow_ground(const world *w) {
    return w->grid->has_slow_ground;
}

static inline bool space_has_shut_doors(const world *w) {
    for (int i = 0; i < world_storey_count(w); i++)
        if (world_storey(w, i)->shut_doors > 0) return true;
    return false;
}

/* Whether a place is within a group's outline, and on its floor. */
bool space_in_group(const world *w, const group *area, place at);

/* The first such group, in order of name; or NULL. */
const group *space_group_at(const world *w, place at);

/* ---- Lines of sight and of fire ---- */

/* Each height is above the place at that end, as an eye is above the feet. */
typedef struct space_line {
    place from, to;
    double from_height, to_height;
} space_line;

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
    return w->storeys ? storeys_clear(w->storeys, space_ray(line), kind)
                      : ray_clear(w->grid, space_ray(line), kind);
}

/* The share of a line, from 0 to 1, before it is first blocked. It may end off the map. */
static inline double space_reach(const world *w, space_line line, ray_kind kind) {
    return w->storeys ? storeys_reach(w->storeys, space_ray(line), kind)
                      : ray_reach(w->grid, space_ray(line), kind);
}

enum { MOST_IN_VIEW = 64 };

/* A bit for each of up to MOST_IN_VIEW places: whether an eye would see something that is `height`
 * above it. It is quicker than asking one at a time. */
uint64_t space_in_view(const world *w, place eye, double eye_height, const place *targets,
                       int count, double height);

/* Whether a floor, or something that no eye sees over, lies between two places... */
bool space_wall_between(const world *w, place from, place to);

/* ...and how many metres of it. The count may stop once it has come to `enough`. */
double space_wall_thickness(const world *w, place from, place to, double enough);

/* Whether nothing stops a hand that is held `height` above `from`. See grid/touch.h. */
bool space_touches(const world *w, place from, place to, double height);

/* The share of the way between two places that something low, such as smoke, can spread along. It
 * follows the ground, and stops at anything that a hand at `height` would. */
double space_spread(const world *w, place from, place to, double height);

/* ---- Round bodies, by the rules of grid/clearance.h ---- */

static inline grid *space_grid_for(const world *w, place at, bulk size) {
    return grid_for(world_grid_at(w, at), size.barred);
}

static inline bool space_fits(const world *w, place at, bulk size) {
    return circle_fits(space_grid_for(w, at, size), place_xy(at), size.radius);
}

/* Whether a grid's floor at a place is the one that the place belongs to. */
static inline bool space_is_on(const world *w, const grid *map, place at) {
    return !w->storeys ||
           fabs(grid_floor_near(map, place_xy(at)) - space_floor(w, at).z) <= map->relief.step;
}

static inline bool space_can_slide(const world *w, place from, place to, bulk size) {
    const grid *map = space_grid_for(w, from, size);
    return space_is_on(w, map, to) &&
           circle_can_slide(map, place_xy(from), place_xy(to), size.radius);
}

/* For the next, when a body steps onto another storey's floor, where it must fit too.
 * If a wall is closer there, it is eased off that. */
place space_pass_seam(const world *w, place from, place to, bulk size);

/* Where a body ends up when it makes for `to`, sliding along any walls that it meets. On a flat
 * level it keeps its height, as one that was placed on a tower must. */
static inline place space_slide(const world *w, place from, place to, bulk size) {
    const grid *map = space_grid_for(w, from, size);
    vec2 end = circle_move(map, place_xy(from), place_xy(to), size.radius);
    if (!w->storeys) return place_at(end, from.z);
    cell under = grid_cell_at(map, end);
    bool leaves = grid_contains(map, under) && grid_terrain(map, under)->borrowed;
    return leaves ? space_pass_seam(w, from, point_place(map, end), size) : point_place(map, end);
}

/* Where a body ends up when it is put at `to`: as far above the floor as it was. */
static inline place space_put(const world *w, place from, place to) {
    return place_at(place_xy(to), space_floor(w, to).z + space_elevation(w, from));
}

/* `at` itself if a body fits there, or else the nearest place where one does. False if there is
 * none. Adds to `*work`. */
bool space_nearest_fit(const world *w, place at, bulk size, place *found, int64_t *work);

/* Whether a body at or near `from` could get to `to`, however far. It needs no search. */
bool space_can_walk(const world *w, place from, place to, bulk size);

#endif
