/* Everything here is measured in cells. */
#include "grid/clearance.h"

#define SLACK 1e-6   /* how far a circle may sink into a cell and still be only touching it */
#define SPECK 1e-4   /* the least radius */
#define PLAINLY 1e-3 /* a depth that no rounding can account for */

enum { MOST_SLIDES = 4, MOST_APPROACHES = 32 };

/* A circle that moves in a straight line. */
typedef struct slide {
    vec2 from, move;
    double radius;
} slide;

static ALWAYS_INLINE slide slide_between(const grid *map, vec2 from, vec2 to, double radius) {
    from = grid_in_cells(map, from);
    return (slide){from, vec2_sub(grid_in_cells(map, to), from),
                   max_of(radius * map->cells_per_metre, SPECK)};
}

/* To a point, from the part of a cell that is nearest to it. */
static vec2 offset_from(cell at, vec2 point) {
    return (vec2){point.x - clamp(point.x, at.x, at.x + 1),
                  point.y - clamp(point.y, at.y, at.y + 1)};
}

/* The share of the move after which the circle, on its way in, is `depth` into the cell; or
 * INFINITY. Distance from a square is convex along a line, so Newton's method closes in from the
 * near side and never steps past the contact. */
static double contact_share(const slide *path, cell at, double depth) {
    double share = 0;
    for (int i = 0; i < MOST_APPROACHES; i++) {
        vec2 offset = offset_from(at, vec2_along(path->from, path->move, share));
        double distance = vec2_length(offset), gap = distance - (path->radius - depth);
        double closing = -vec2_dot(offset, path->move);
        if (closing <= distance * 1e-13) return INFINITY; /* rounding must not make a slide stick */
        if (gap < SLACK / 16) break;
        share += gap * distance / closing;
        if (share > 1) return INFINITY;
    }
    return share;
}

/* Visits the solid cells, those just off the map included, that a slide might touch. */
typedef struct sweep {
    const grid *map;
    const slide *path;
    cell at;
    int last_x, last_y;
} sweep;

static inline void sweep_enter_row(sweep *cells, int y) {
    const slide *path = cells->path;
    double enter = 0, leave = 1;
    if (fabs(path->move.y) > 1) {
        double per_row = 1 / path->move.y;
        enter = clamp((y - path->radius - path->from.y) * per_row, 0, 1);
        leave = clamp((y + 1 + path->radius - path->from.y) * per_row, 0, 1);
    }
    double a = path->from.x + path->move.x * enter, b = path->from.x + path->move.x * leave;
    cells->at = (cell){cell_index(min_of(a, b) - path->radius, cells->map->width), y};
    cells->last_x = cell_index(max_of(a, b) + path->radius, cells->map->width);
}

static ALWAYS_INLINE sweep sweep_begin(const grid *map, const slide *path) {
    double top = path->from.y + min_of(path->move.y, 0) - path->radius;
    double bottom = path->from.y + max_of(path->move.y, 0) + path->radius;
    sweep cells = {.map = map, .path = path, .last_y = cell_index(bottom, map->height)};
    sweep_enter_row(&cells, cell_index(top, map->height));
    return cells;
}

static ALWAYS_INLINE bool sweep_next(sweep *cells, cell *found) {
    const bit_plane *solid = &cells->map->solid[BY_ROW];
    for (;;) {
        cells->at.x = plane_find(solid, cells->at.x, cells->last_x, cells->at.y, true);
        if (cells->at.x <= cells->last_x) break;
        if (cells->at.y >= cells->last_y) return false;
        sweep_enter_row(cells, cells->at.y + 1);
    }
    *found = cells->at;
    cells->at.x++;
    return true;
}

/* Nearly every step of a walk lies within a few cells, none of which is solid. */
static ALWAYS_INLINE bool is_in_the_open(const grid *map, const slide *path) {
    double reach = path->radius + fabs(path->move.x) + fabs(path->move.y);
    vec2 min = {path->from.x - reach, path->from.y - reach};
    if (!(reach < 1 && min.x >= 0 && min.y >= 0 && min.x < map->width && min.y + 2 < map->height))
        return false;
    int x = (int)min.x, y = (int)min.y, last_y = (int)(path->from.y + reach);
    const bit_plane *solid = &map->solid[BY_ROW];
    uint64_t rows = plane_read(solid, x, y) | plane_read(solid, x, (y + last_y) / 2) |
                    plane_read(solid, x, last_y);
    return lowest_bit(rows | 8) > (int)(path->from.x + reach) - x;
}

static bool sinks_into(const slide *path, cell at) {
    double core = path->radius - SLACK;
    vec2 offset = offset_from(at, path->from);
    return vec2_dot(offset, offset) < core * core || contact_share(path, at, SLACK) <= 1;
}

/* How far the middle of a cell can be from a slide's line and still be touched, times its length.
 */
static double scaled_reach(const slide *path, double length) {
    return (fabs(path->move.x) + fabs(path->move.y)) / 2 + path->radius * length;
}

/* A quicker test for most such cells: those that lie well within the circle's way, between its
 * ends. */
static bool plainly_sinks_into(const slide *path, double length, cell at) {
    vec2 middle = vec2_sub((vec2){at.x + 0.5, at.y + 0.5}, path->from);
    double along = vec2_dot(path->move, middle);
    return fabs(vec2_cross(path->move, middle)) < scaled_reach(path, length) - PLAINLY * length &&
           along > length && along < (length - 1) * length;
}

/* Whole numbers step from row to row faster. Over the largest map they stray by far less than
 * SLACK, and the shallowest line stays in range. */
enum { FRACTION_BITS = 36 };

static int64_t fixed(double cells) {
    return (int64_t)(cells * (double)((int64_t)1 << FRACTION_BITS));
}

/* The cells within reach of a slide's line, a row at a time. */
typedef struct strip {
    int y, down, rows_left;
    int left, right;
    int64_t low, high, shift; /* in fixed point: the ends of this row, and the change to the next */
} strip;

/* It starts from the far end, since that is where a wall most often spoils a short cut. */
static ALWAYS_INLINE strip strip_along(cell size, const slide *path, double length) {
    vec2 from = path->from, to = vec2_add(from, path->move);
    int top = cell_index(min_of(from.y, to.y) - path->radius, size.y);
    int bottom = cell_index(max_of(from.y, to.y) + path->radius, size.y);
    int upward = path->move.y > 0;
    strip cells = {.y = top + upward * (bottom - top),
                   .down = 1 - 2 * upward,
                   .rows_left = bottom - top + 1,
                   .left = cell_index(min_of(from.x, to.x) - path->radius, size.x),
                   .right = cell_index(max_of(from.x, to.x) + path->radius, size.x),
                   .low = fixed(-1),
                   .high = fixed(GRID_LARGEST_SIDE)};
    if (fabs(path->move.y) <= 1 || path->radius > GRID_LARGEST_SIDE) return cells;
    double per_row = 1 / path->move.y, slope = path->move.x * per_row;
    double x = from.x + slope * (cells.y + 0.5 - from.y);
    double spread = scaled_reach(path, length) * fabs(per_row) - 0.5;
    cells.low = fixed(x - spread);
    cells.high = fixed(x + spread);
    cells.shift = fixed(slope * cells.down);
    return cells;
}

static ALWAYS_INLINE void strip_advance(strip *cells) {
    cells->rows_left--;
    cells->y += cells->down;
    cells->low += cells->shift;
    cells->high += cells->shift;
}

static ALWAYS_INLINE int strip_last(const strip *cells) {
    return min_int((int)(cells->high >> FRACTION_BITS), cells->right);
}

/* Passes over the rows that plainly have nothing solid. `at` is where to look in the next. */
static ALWAYS_INLINE bool strip_find_row(strip *cells, const bit_plane *solid, cell *at) {
    for (; cells->rows_left > 0; strip_advance(cells)) {
        *at = (cell){max_int((int)(cells->low >> FRACTION_BITS), cells->left), cells->y};
        at->x += lowest_bit(plane_read(solid, at->x, at->y) | (uint64_t)1 << PLANE_RUN);
        if (at->x <= strip_last(cells)) return true;
    }
    return false;
}

static bool is_clear_by_rows(const bit_plane *solid, cell size, const slide *path) {
    double length = vec2_length(path->move);
    strip cells = strip_along(size, path, length);
    for (cell at; strip_find_row(&cells, solid, &at); strip_advance(&cells)) {
        int last = strip_last(&cells);
        for (; (at.x = plane_find(solid, at.x, last, at.y, true)) <= last; at.x++)
            if (plainly_sinks_into(path, length, at) || sinks_into(path, at)) return false;
    }
    return true;
}

/* A steep slide crosses fewer rows of the transposed map. */
static ALWAYS_INLINE bool is_clear(const grid *map, const slide *path) {
    int axis = fabs(path->move.y) <= fabs(path->move.x) ? BY_ROW : BY_COLUMN;
    /* Chosen by index, since a branch would be a coin toss. */
    double from[] = {path->from.x, path->from.y}, move[] = {path->move.x, path->move.y};
    int size[] = {map->width, map->height};
    slide turned = {{from[axis], from[!axis]}, {move[axis], move[!axis]}, path->radius};
    return is_clear_by_rows(&map->solid[axis], (cell){size[axis], size[!axis]}, &turned);
}

bool circle_fits(const grid *map, vec2 centre, double radius) {
    slide still = slide_between(map, centre, centre, radius);
    return grid_contains_point(map, centre) &&
           (is_in_the_open(map, &still) || is_clear(map, &still));
}

bool circle_can_slide(const grid *map, vec2 from, vec2 to, double radius) {
    slide path = slide_between(map, from, to, radius);
    return grid_contains_point(map, from) && grid_contains_point(map, to) && is_clear(map, &path);
}

/* A cell stops the circle only if the move would sink into it, but then stops it at the first
 * touch. The gap between those lets it slide over the seams in a flat wall. */
static double first_contact(const grid *map, const slide *path, cell *wall) {
    double first = INFINITY;
    sweep cells = sweep_begin(map, path);
    for (cell at; sweep_next(&cells, &at);) {
        if (contact_share(path, at, SLACK / 2) > 1) continue;
        double share = contact_share(path, at, 0);
        if (share >= first) continue;
        first = share;
        *wall = at;
    }
    return first;
}

vec2 circle_move(const grid *map, vec2 from, vec2 to, double radius) {
    slide path = slide_between(map, from, to, radius);
    if (!grid_contains_point(map, from) || !isfinite(vec2_dot(path.move, path.move))) return from;
    if (is_in_the_open(map, &path)) return to;
    path.move = vec2_limit(path.move, 2 * GRID_LARGEST_SIDE);

    vec2 wanted = path.move;
    for (int i = 0; i < MOST_SLIDES; i++) {
        cell wall = {0, 0};
        double share = first_contact(map, &path, &wall);
        if (share > 1 && i == 0) return to;
        path.from = vec2_along(path.from, path.move, min_of(share, 1));
        if (share > 1) break;

        vec2 normal = vec2_unit(offset_from(wall, path.from));
        vec2 rest = vec2_scale(path.move, 1 - share);
        path.move = vec2_along(rest, normal, -vec2_dot(rest, normal));
        if (vec2_dot(path.move, wanted) <= 0) break; /* wedged: going on would bounce it back */
    }
    return vec2_scale(path.from, map->cell_size);
}
