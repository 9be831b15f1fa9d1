/* Shadowcasting by whole rows. Light leaves the origin as one beam upward and one downward, and a
 * beam that meets walls on a row goes on as a narrower one through each gap between them.
 * Columns here are counted from the origin, and so is a row's `depth`. */
#include "grid/fov.h"

#include "grid/ray.h"

#include <limits.h>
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
    int depth;  /* of the next row that it comes to */
    int resume; /* the columns of that row before this one are done */
} beam;

enum { WHOLE_ROW = INT_MIN };

/* More bits for slopes that are to be multiplied by a number of columns. */
enum { EDGE_BITS = 16 };

/* What every beam needs to know of the rows at one depth. */
typedef struct row_shape {
    int half_width;          /* of the circle of view */
    int64_t to_near, to_far; /* the slopes that reach half a column across at its two edges */
} row_shape;

struct fov {
    memory *memory;
    bit_window seen;
    double radius; /* in cells: what `rows` was made for */
    ARRAY(row_shape) rows;
    ARRAY(beam) waiting;
    int64_t work;
};

/* One half of a cast. It holds copies, which the compiler can keep in registers: for all that it
 * knows, marking a cell as seen might change the originals. */
typedef struct half {
    bit_window seen;
    bit_plane opaque;
    const row_shape *rows;
    cell origin;
    int min_x, max_x; /* the map's first and last columns */
    int step_y, last_depth;
    beam *waiting; /* the top of a stack, which never has two of one depth */
    int work;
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
        int64_t one = SLOPE_ONE << EDGE_BITS;
        row_shape row = {half_width, one / (2 * depth - 1), one / (2 * depth + 1)};
        array_push(view->memory, &view->rows, row);
    }
    array_reserve(view->memory, &view->waiting, view->rows.count);
    view->radius = radius;
}

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* The part of a beam that is within a gap at one edge of a row. */
static ALWAYS_INLINE beam through(beam light, run gap, int64_t to_edge) {
    light.left = greater(light.left, ((2 * gap.first - 1) * to_edge >> EDGE_BITS) + INSET);
    light.right = lesser(light.right, ((2 * gap.last + 1) * to_edge >> EDGE_BITS) - INSET);
    return light;
}

/* The cells of its row that a beam touches, within the circle and the map. */
static ALWAYS_INLINE run cells_touched(const half *cast, beam light) {
    int64_t left = light.left * light.depth - (llabs(light.left) >> 1) + SLOPE_ONE / 2;
    int64_t right = light.right * light.depth + (llabs(light.right) >> 1) + SLOPE_ONE / 2;
    int beyond = cast->rows[light.depth].half_width;
    return (run){max_int((int)(left >> SLOPE_BITS), max_int(-beyond, cast->min_x)),
                 min_int((int)(right >> SLOPE_BITS), min_int(beyond, cast->max_x))};
}

/* Marks the cells of a gap whose centres are in the beam. */
static ALWAYS_INLINE void light_up(half *cast, beam light, run gap, int y) {
    int first = max_int((int)(light.left * light.depth >> SLOPE_BITS) + 1, gap.first);
    int last = min_int((int)(light.right * light.depth >> SLOPE_BITS), gap.last);
    cell start = {cast->origin.x + min_int(first, gap.last), y};
    bit_window_add_run(&cast->seen, start, max_int(last - first + 1, 0));
}

/* The first run of clear cells among some, and whether there may be another. */
typedef struct opening {
    run gap;
    bool found, more;
} opening;

static ALWAYS_INLINE opening first_wide_opening(bit_plane opaque, int origin, run cells, int y) {
    int last = origin + cells.last,
        start = plane_find(&opaque, origin + cells.first, last, y, false);
    if (start > last) return (opening){.found = false};
    int end = min_int(plane_find(&opaque, start, last, y, true), last + 1);
    return (opening){{start - origin, end - 1 - origin}, .found = true, .more = end < last};
}

static ALWAYS_INLINE opening first_opening(const half *cast, run cells, int y) {
    int count = cells.last - cells.first + 1;
    if (count <= 0) return (opening){.found = false};
    if (count > PLANE_RUN) return first_wide_opening(cast->opaque, cast->origin.x, cells, y);
    uint64_t walls = plane_read(&cast->opaque, cast->origin.x + cells.first, y);
    uint64_t clear = ~walls & lowest_bits(count);
    if (clear == lowest_bits(count)) return (opening){cells, .found = true};
    if (!clear) return (opening){.found = false};
    /* Adding the lowest bit of a run of ones carries it to just past them. */
    uint64_t past = clear + (clear & -clear);
    run gap = {cells.first + lowest_bit(clear), cells.first + lowest_bit(past) - 1};
    return (opening){gap, .found = true, .more = clear & past};
}

/* Takes a beam on through the first gap of each row until none of it is left. The rest of any row
 * that has other gaps waits its turn. */
static ALWAYS_INLINE void follow(half *cast, beam light) {
    for (; light.depth <= cast->last_depth; light.depth++, light.resume = WHOLE_ROW) {
        cast->work++;
        int y = cast->origin.y + light.depth * cast->step_y;
        run cells = cells_touched(cast, light);
        opening next =
            first_opening(cast, (run){max_int(cells.first, light.resume), cells.last}, y);
        if (!next.found) return;
        if (next.gap.first == cells.first && next.gap.last == cells.last) {
            light_up(cast, light, cells, y);
            continue;
        }
        if (next.more)
            *cast->waiting++ = (beam){light.left, light.right, light.depth, next.gap.last + 2};
        const row_shape *row = &cast->rows[light.depth];
        light = through(light, next.gap, row->to_near);
        light_up(cast, light, next.gap, y);
        light = through(light, next.gap, row->to_far);
        if (light.left >= light.right) return;
    }
}

/* Lights the rows from the origin's to `last_y`. */
static void cast_half(fov *view, const grid *map, cell origin, run home, int last_y) {
    half cast = {.seen = view->seen,
                 .opaque = map->opaque,
                 .rows = view->rows.items,
                 .origin = origin,
                 .min_x = -origin.x,
                 .max_x = map->width - 1 - origin.x,
                 .step_y = last_y < origin.y ? -1 : 1,
                 .last_depth = abs(last_y - origin.y),
                 .waiting = view->waiting.items};
    beam light = through((beam){INT64_MIN, INT64_MAX, 1, WHOLE_ROW}, home, cast.rows[0].to_far);
    for (;;) {
        follow(&cast, light);
        if (cast.waiting == view->waiting.items) break;
        light = *--cast.waiting;
    }
    view->work += cast.work;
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
    bit_window_add_run(&view->seen, (cell){origin.x + home.first, origin.y},
                       home.last - home.first + 1);
    cast_half(view, map, origin, home, min.y);
    cast_half(view, map, origin, home, max.y);
    return &view->seen;
}

enum { BATCH = 64 };

/* Takes out of the view any of the next few cells that a ray like `line` does not reach. Returns
 * how many it has tried. */
static int hide_some(fov *view, const grid *map, ray line, bit_cursor *each) {
    ray lines[BATCH];
    cell ends[BATCH];
    bool clear[BATCH];
    int count = 0;
    for (; count < BATCH && bit_cursor_next(each); count++) {
        ends[count] = each->at;
        lines[count] = line;
        lines[count].to = grid_centre(map, each->at);
    }
    if (count == 0) return 0;
    ray_clear_batch(map, lines, count, RAY_SIGHT, clear);
    for (int i = 0; i < count; i++)
        if (!clear[i]) bit_window_remove(&view->seen, ends[i]);
    return count;
}

const bit_window *fov_cast_low(fov *view, const grid *map, cell origin, double radius,
                               double eye_height, double body_height) {
    fov_cast(view, map, origin, radius);
    if (min_of(eye_height, body_height) >= map->highest_cover) return &view->seen;
    ray line = {grid_centre(map, origin), .from_height = eye_height, .to_height = body_height};
    bit_cursor each = {.window = &view->seen};
    for (int tried; (tried = hide_some(view, map, line, &each)) > 0;)
        view->work += tried * WORK_PER_RAY;
    return &view->seen;
}

int64_t fov_work(const fov *view) {
    return view->work;
}
