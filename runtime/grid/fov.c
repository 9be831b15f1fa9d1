/* Shadowcasting by whole rows. Light leaves the origin as one beam upward and one downward, and a
 * beam that meets walls on a row goes on as a narrower one through each gap between them.
 * Columns here are counted from the origin, and so is a row's `depth`. */
#include "grid/fov.h"

#include "grid/ray.h"

#include <stdlib.h>

/* A slope is columns for each row, in fixed point. */
enum { SLOPE_BITS = 32 };
#define SLOPE_ONE ((int64_t)1 << SLOPE_BITS)

/* Ties matter, because a ray that grazes a corner is blocked. So each edge of a beam is drawn in
 * by more than rounding can move it, but by too little to pass the slope of any other corner or
 * centre, and every comparison comes out as it would with exact fractions. */
enum { INSET = 2 };

enum { WORK_PER_RAY = 4 };

/* The rays whose slopes lie between these. */
typedef struct beam {
    int64_t left, right;
    int depth; /* of the next row that it comes to */
} beam;

/* What every beam needs to know of the rows at one depth. */
typedef struct row_shape {
    int half_width;         /* of the circle of view */
    double to_near, to_far; /* the slopes that reach one column across at its two edges */
} row_shape;

struct fov {
    memory *memory;
    bit_window seen;
    double radius; /* in cells: what `rows` was made for */
    ARRAY(row_shape) rows;
    ARRAY(beam) waiting;
    int64_t work;
};

/* One half of a cast. */
typedef struct half {
    fov *view;
    const grid *map;
    cell origin;
    int step_y, last_depth;
} half;

/* Some cells of a row. Both ends are included. */
typedef struct run {
    int first, last;
} run;

fov *fov_create(memory *owner) {
    fov *view = NEW(owner, fov);
    view->memory = view->seen.memory = owner;
    view->radius = -1;
    return view;
}

static void shape_rows(fov *view, double radius) {
    view->rows.count = 0;
    for (int depth = 0; depth <= (int)radius; depth++) {
        int half_width = (int)sqrt(floor(radius * radius) - depth * depth);
        row_shape row = {half_width, SLOPE_ONE / (depth - 0.5), SLOPE_ONE / (depth + 0.5)};
        array_push(view->memory, &view->rows, row);
    }
    view->radius = radius;
}

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* The part of a beam that is within a gap at one edge of a row. */
static inline beam through(beam light, run gap, double to_edge) {
    light.left = greater(light.left, (int64_t)((gap.first - 0.5) * to_edge) + INSET);
    light.right = lesser(light.right, (int64_t)((gap.last + 0.5) * to_edge) - INSET);
    return light;
}

/* The cells of its row that a beam touches, as far as the circle and the wall round the map. */
static inline run cells_touched(const half *cast, beam light) {
    int64_t left = light.left * light.depth - llabs(light.left) / 2 + SLOPE_ONE / 2;
    int64_t right = light.right * light.depth + llabs(light.right) / 2 + SLOPE_ONE / 2;
    int beyond = cast->view->rows.items[light.depth].half_width;
    return (run){max_int((int)(left >> SLOPE_BITS), max_int(-beyond, -1 - cast->origin.x)),
                 min_int((int)(right >> SLOPE_BITS), beyond)};
}

/* Marks the cells of a gap whose centres are in the beam. */
static inline void light_up(const half *cast, beam light, run gap, int y) {
    int first = max_int((int)(light.left * light.depth >> SLOPE_BITS) + 1, gap.first);
    int last = min_int((int)(light.right * light.depth >> SLOPE_BITS), gap.last);
    bit_window_add_run(&cast->view->seen, cast->origin.x + first, cast->origin.x + last, y);
}

/* Lights each gap among these cells, and queues the beams that get out of them. */
static inline void split(const half *cast, beam light, run cells, int y) {
    fov *view = cast->view;
    const bit_plane *opaque = &cast->map->opaque;
    const row_shape *row = &view->rows.items[light.depth];
    int origin = cast->origin.x, last = min_int(origin + cells.last, cast->map->width - 1);
    array_reserve(view->memory, &view->waiting, view->waiting.count + cells.last - cells.first + 1);

    for (int x = origin + cells.first; (x = plane_find(opaque, x, last, y, false)) <= last;) {
        int end = min_int(plane_find(opaque, x, last, y, true), last + 1);
        run gap = {x - origin, end - 1 - origin};
        beam inside = through(light, gap, row->to_near);
        light_up(cast, inside, gap, y);

        beam onward = through(inside, gap, row->to_far);
        onward.depth++;
        view->waiting.items[view->waiting.count] = onward;
        view->waiting.count += onward.left < onward.right;
        view->work++;
        x = end;
    }
}

/* Takes a beam on until it meets a wall or leaves the circle. */
static inline void follow(const half *cast, beam light) {
    for (; light.depth <= cast->last_depth; light.depth++) {
        run cells = cells_touched(cast, light);
        if (cells.first > cells.last) return;
        int y = cast->origin.y + light.depth * cast->step_y;
        int first = cast->origin.x + cells.first, last = cast->origin.x + cells.last;
        cast->view->work++;
        if (plane_find(&cast->map->opaque, first, last, y, true) <= last) {
            split(cast, light, cells, y);
            return;
        }
        light_up(cast, light, cells, y);
    }
}

static void cast_half(half cast, run home) {
    fov *view = cast.view;
    beam all = {INT64_MIN, INT64_MAX, 1};
    array_push(view->memory, &view->waiting, through(all, home, view->rows.items[0].to_far));
    while (view->waiting.count > 0)
        follow(&cast, view->waiting.items[--view->waiting.count]);
}

/* The clear cells on either side of the origin. */
static run home_run(const grid *map, cell origin, int reach) {
    int left = plane_find_back(&map->opaque, origin.x, origin.x - reach, origin.y);
    int right = plane_find(&map->opaque, origin.x, origin.x + reach, origin.y, true);
    return (run){max_int(left + 1 - origin.x, -reach), min_int(right - 1 - origin.x, reach)};
}

const bit_window *fov_cast(fov *view, const grid *map, cell origin, double radius) {
    view->work = 1;
    if (grid_opaque(map, origin)) {
        bit_window_reset(&view->seen, (cell){0, 0}, (cell){0, 0});
        return &view->seen;
    }
    radius = clamp(radius / map->cell_size, 0, map->width + map->height);
    if (radius != view->radius) shape_rows(view, radius);

    int reach = (int)radius;
    cell min = {max_int(origin.x - reach, 0), max_int(origin.y - reach, 0)};
    cell max = {min_int(origin.x + reach, map->width - 1),
                min_int(origin.y + reach, map->height - 1)};
    bit_window_reset(&view->seen, min, max);

    run home = home_run(map, origin, reach);
    bit_window_add_run(&view->seen, origin.x + home.first, origin.x + home.last, origin.y);
    cast_half((half){view, map, origin, -1, origin.y - min.y}, home);
    cast_half((half){view, map, origin, 1, max.y - origin.y}, home);
    return &view->seen;
}

/* Whether any kind of cell but a wall rises above this height. */
static bool has_cover_above(const grid *map, double height) {
    for (const terrain *kind = map->legend; kind < map->legend + COUNT_OF(map->legend); kind++)
        if (kind->height > height && kind->height < FULL_HEIGHT) return true;
    return false;
}

const bit_window *fov_cast_low(fov *view, const grid *map, cell origin, double radius,
                               double eye_height, double body_height) {
    fov_cast(view, map, origin, radius);
    if (!has_cover_above(map, min_of(eye_height, body_height))) return &view->seen;
    ray line = {grid_centre(map, origin), .from_height = eye_height, .to_height = body_height};
    for (bit_cursor each = {.window = &view->seen}; bit_cursor_next(&each);) {
        line.to = grid_centre(map, each.at);
        if (!ray_clear(map, line, RAY_SIGHT)) bit_window_remove(&view->seen, each.at);
        view->work += WORK_PER_RAY;
    }
    return &view->seen;
}

int64_t fov_work(const fov *view) {
    return view->work;
}
