/* Fields of view and rays. libtcod clears its whole map for each view, so it is given a map cropped
 * to the radius, and the cropping is not timed. Its rays join cells and have no height. */
#include "rows.h"

#include "grid/fov.h"
#include "grid/ray.h"

#include <libtcod/bresenham.h>

enum { RADIUS = 40, VIEWERS = 64, RAYS_PER_ROUND = 20000, BATCH = 64 };

#define EYE_HEIGHT 1.6

typedef struct viewer {
    cell at, corner; /* the corner of its cropped map */
    TCOD_Map *cropped;
} viewer;

typedef struct view_contest {
    const grid *map;
    viewer viewers[ROUNDS][VIEWERS];
    fov *view;
} view_contest;

static viewer viewer_at(const grid *map, cell at) {
    cell corner = {max_int(at.x - RADIUS, 0), max_int(at.y - RADIUS, 0)};
    int width = min_int(at.x + RADIUS + 1, map->width) - corner.x;
    int height = min_int(at.y + RADIUS + 1, map->height) - corner.y;
    TCOD_Map *cropped = TCOD_map_new(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            bool clear = !grid_opaque(map, (cell){corner.x + x, corner.y + y});
            TCOD_map_set_properties(cropped, x, y, clear, clear);
        }
    }
    return (viewer){at, corner, cropped};
}

static void peer_cast(const viewer *v) {
    TCOD_map_compute_fov(v->cropped, v->at.x - v->corner.x, v->at.y - v->corner.y, RADIUS, false,
                         FOV_SHADOW);
}

static void our_views(void *context, int round) {
    view_contest *views = context;
    for (int i = 0; i < VIEWERS; i++)
        fov_cast(views->view, views->map, views->viewers[round][i].at, RADIUS);
}

static void peer_views(void *context, int round) {
    view_contest *views = context;
    for (int i = 0; i < VIEWERS; i++)
        peer_cast(&views->viewers[round][i]);
}

result bench_views(course *c) {
    view_contest views = {.map = c->map, .view = fov_create(&c->memory)};
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < VIEWERS; i++)
            views.viewers[round][i] = viewer_at(c->map, course_pick(c));

    result times = contest(our_views, peer_views, &views, VIEWERS);
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < VIEWERS; i++)
            TCOD_map_delete(views.viewers[round][i].cropped);
    return times;
}

typedef struct ray_contest {
    const course *course;
    trip lines[ROUNDS][RAYS_PER_ROUND];
    bool clear[RAYS_PER_ROUND];
} ray_contest;

static ray sight_ray(const grid *map, trip t) {
    return (ray){grid_centre(map, t.start), grid_centre(map, t.goal), EYE_HEIGHT, EYE_HEIGHT};
}

static void our_rays(void *context, int round) {
    ray_contest *rays = context;
    const grid *map = rays->course->map;
    for (int i = 0; i < RAYS_PER_ROUND; i++)
        rays->clear[i] = ray_clear(map, sight_ray(map, rays->lines[round][i]), RAY_SIGHT);
}

/* Filling in each batch is timed too, since a caller has to. */
static void our_batches(void *context, int round) {
    ray_contest *rays = context;
    const grid *map = rays->course->map;
    for (int done = 0; done < RAYS_PER_ROUND; done += BATCH) {
        ray lines[BATCH];
        int count = min_int(RAYS_PER_ROUND - done, BATCH);
        for (int i = 0; i < count; i++)
            lines[i] = sight_ray(map, rays->lines[round][done + i]);
        ray_clear_batch(map, lines, count, RAY_SIGHT, &rays->clear[done]);
    }
}

static bool peer_ray(const TCOD_Map *map, trip t) {
    TCOD_bresenham_data_t line;
    TCOD_line_init_mt(t.start.x, t.start.y, t.goal.x, t.goal.y, &line);
    for (int x, y; !TCOD_line_step_mt(&x, &y, &line);)
        if (!TCOD_map_is_transparent(map, x, y)) return false;
    return true;
}

static void peer_rays(void *context, int round) {
    ray_contest *rays = context;
    for (int i = 0; i < RAYS_PER_ROUND; i++)
        rays->clear[i] = peer_ray(rays->course->peer_map, rays->lines[round][i]);
}

/* From floor to floor. */
static trip short_line(course *c) {
    for (cell start = course_pick(c);;) {
        int dx = random_below(&c->random, 2 * RADIUS + 1) - RADIUS;
        int dy = random_below(&c->random, 2 * RADIUS + 1) - RADIUS;
        cell goal = {start.x + dx, start.y + dy};
        if (dx * dx + dy * dy <= RADIUS * RADIUS && nav_open(c->layer, goal))
            return (trip){start, goal};
    }
}

static result contest_rays(course *c, contender *ours) {
    ray_contest *rays = NEW(&c->memory, ray_contest);
    rays->course = c;
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < RAYS_PER_ROUND; i++)
            rays->lines[round][i] = short_line(c);
    return contest(ours, peer_rays, rays, RAYS_PER_ROUND);
}

result bench_rays(course *c) {
    return contest_rays(c, our_rays);
}

result bench_ray_batches(course *c) {
    return contest_rays(c, our_batches);
}
