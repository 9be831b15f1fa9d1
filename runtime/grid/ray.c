/* A ray's ends are snapped to a fine lattice, on which whole numbers say exactly which cells it
 * touches, whichever end comes first. A cheap sweep along the bit planes picks the cells to ask.
 * Where the processor allows, a glance settles most rays before it comes to that. */
#include "grid/ray.h"

#include "grid/ray_glance.h"

#include <stdlib.h>

typedef struct segment {
    cell from, to; /* in lattice points */
} segment;

/* Keeps ends off the lines between cells, so that no ray runs along one. */
static int snap(double cells) {
    int point = (int)(cells * LATTICE);
    return point + (point % LATTICE == 0);
}

/* Both ends must be on the map. */
static inline segment segment_between(const grid *map, vec2 from, vec2 to) {
    from = grid_in_cells(map, from);
    to = grid_in_cells(map, to);
    return (segment){{snap(from.x), snap(from.y)}, {snap(to.x), snap(to.y)}};
}

/* For a cell within the segment's bounding box: whether its corners are not all on one side. */
static inline bool touches(const segment *line, cell at) {
    int64_t dx = line->to.x - line->from.x, dy = line->to.y - line->from.y;
    int64_t centre_x = at.x * LATTICE + LATTICE / 2 - line->from.x;
    int64_t centre_y = at.y * LATTICE + LATTICE / 2 - line->from.y;
    return llabs(dx * centre_y - dy * centre_x) <= (llabs(dx) + llabs(dy)) * (LATTICE / 2);
}

/* A part of a line, as shares of its length. */
typedef struct stretch {
    double enter, leave;
} stretch;

/* Narrows a stretch to where one coordinate is between `low` and `high`. */
static inline stretch narrowed(stretch part, double from, double to, double low, double high) {
    if (from == to) return from >= low && from < high ? part : (stretch){1, 0};
    double a = (low - from) / (to - from), b = (high - from) / (to - from);
    return (stretch){max_of(part.enter, min_of(a, b)), min_of(part.leave, max_of(a, b))};
}

static inline stretch stretch_over(const segment *line, cell at) {
    double left = (double)at.x * LATTICE, top = (double)at.y * LATTICE;
    stretch part = narrowed((stretch){0, 1}, line->from.x, line->to.x, left, left + LATTICE);
    return narrowed(part, line->from.y, line->to.y, top, top + LATTICE);
}

/* Visits the cells of a plane that a segment touches, a row at a time from its start. A steep
 * segment is transposed, so that it crosses few rows and each read covers many cells. */
typedef struct sweep {
    const segment *line;
    const bit_plane *plane;
    bool transposed;
    int y, last_y, step_y;
    int min_x, max_x;
    int64_t left, right, step_x; /* where the line lies on this row, in SWEEP_CELLs */
    int x;                       /* the cells of this row before this one are done */
} sweep;

enum { SWEEP_BITS = 32 };
#define SWEEP_CELL 0x1p32
#define SWEEP_SLACK 0x10000 /* more than rounding can add up to, across the largest map */

static cell transposed_if(bool wanted, cell at) {
    int swap = (at.x ^ at.y) & -(int)wanted;
    return (cell){at.x ^ swap, at.y ^ swap};
}

/* Which way a ray points is a coin toss, so this chooses by arithmetic and not by branches. */
static ALWAYS_INLINE sweep sweep_begin(const grid *map, const segment *line, ray_kind kind) {
    bool transposed = abs(line->to.y - line->from.y) > abs(line->to.x - line->from.x);
    cell from = transposed_if(transposed, line->from), to = transposed_if(transposed, line->to);
    int upward = to.y < from.y, step_y = 1 - 2 * upward;
    int into_row = step_y * (from.y & (LATTICE - 1)) + upward * LATTICE;

    double slope = (double)(to.x - from.x) / max_int(abs(to.y - from.y), 1);
    int64_t step_x = (int64_t)(slope * SWEEP_CELL);
    int64_t middle =
        (int64_t)((from.x + slope * (LATTICE * 0.5 - into_row)) * (SWEEP_CELL / LATTICE));
    int64_t spread = llabs(step_x) / 2 + SWEEP_SLACK;
    int min_x = min_int(from.x, to.x) >> LATTICE_BITS;
    return (sweep){.line = line,
                   .plane = &(kind == RAY_TOUCH ? map->barriers : map->raised)[transposed],
                   .transposed = transposed,
                   .y = from.y >> LATTICE_BITS,
                   .last_y = to.y >> LATTICE_BITS,
                   .step_y = step_y,
                   .min_x = min_x,
                   .max_x = max_int(from.x, to.x) >> LATTICE_BITS,
                   .left = middle - spread,
                   .right = middle + spread,
                   .step_x = step_x,
                   .x = min_x};
}

static ALWAYS_INLINE bool sweep_next(sweep *cells, cell *found) {
    for (;;) {
        int first = max_int((int)(cells->left >> SWEEP_BITS), cells->x);
        int last = min_int((int)(cells->right >> SWEEP_BITS), cells->max_x);
        int x = plane_find(cells->plane, first, last, cells->y, true);
        if (x <= last) {
            cells->x = x + 1;
            *found = transposed_if(cells->transposed, (cell){x, cells->y});
            if (touches(cells->line, *found)) return true;
        } else if (cells->y == cells->last_y) {
            return false;
        } else {
            cells->y += cells->step_y;
            cells->left += cells->step_x;
            cells->right += cells->step_x;
            cells->x = cells->min_x;
        }
    }
}

static double barrier_height(const grid *map, cell at, ray_kind kind) {
    return ray_barrier(grid_terrain(map, at), kind);
}

/* Reckons from the lower end, whichever that is, so that rounding is the same both ways. */
static inline bool dips_below(const ray *line, const segment *snapped, cell at, double height) {
    double low = min_of(line->from_height, line->to_height);
    double high = max_of(line->from_height, line->to_height);
    if (low >= height) return false;
    if (high < height) return true;
    segment rising = line->from_height < high ? *snapped : (segment){snapped->to, snapped->from};
    return !(low + (high - low) * stretch_over(&rising, at).enter >= height);
}

static bool is_on_map(const grid *map, const ray *line) {
    return grid_contains_point(map, line->from) && grid_contains_point(map, line->to);
}

static bool sweep_is_clear(const grid *map, const ray *line, ray_kind kind) {
    if (!is_on_map(map, line)) return false;
    segment snapped = segment_between(map, line->from, line->to);
    sweep cells = sweep_begin(map, &snapped, kind);
    for (cell at; sweep_next(&cells, &at);)
        if (dips_below(line, &snapped, at, barrier_height(map, at, kind))) return false;
    return true;
}

#if VECTORS_BUILT

/* A verdict on sight holds for shots too, unless some kind of wall lets them through. */
static bool can_glance(const grid *map, ray_kind kind) {
    return map->use_vectors && (kind == RAY_SIGHT || (kind == RAY_SHOT && map->walls_stop_shots));
}

static cell in_points(const grid *map, vec2 at) {
    at = grid_in_cells(map, at);
    return (cell){(int)(at.x * LATTICE), (int)(at.y * LATTICE)};
}

static inline verdict glance_at_one(const grid *map, const ray *line, ray_kind kind) {
    /* Even a wall may not stop a ray whose height is infinite or NaN. */
    bool usual = line->from_height + line->to_height < INFINITY && is_on_map(map, line);
    if (!usual || !can_glance(map, kind)) return VERDICT_DOUBTFUL;
    cell from = in_points(map, line->from), to = in_points(map, line->to);
    if (min_of(line->from_height, line->to_height) >= map->highest_cover)
        return ray_glance(&map->opaque_bands, from, to);
    if (ray_glance(&map->raised_bands, from, to) == VERDICT_CLEAR) return VERDICT_CLEAR;
    bool walled = ray_glance(&map->opaque_bands, from, to) == VERDICT_BLOCKED;
    return walled ? VERDICT_BLOCKED : VERDICT_DOUBTFUL;
}

#endif

bool ray_passes(const grid *map, const ray *line, ray_kind kind) {
#if VECTORS_BUILT
    verdict found = glance_at_one(map, line, kind);
    if (found != VERDICT_DOUBTFUL) return found == VERDICT_CLEAR;
#endif
    return sweep_is_clear(map, line, kind);
}

static void clear_few(const grid *map, const ray *lines, int count, ray_kind kind, bool *clear) {
    verdicts found = {.doubtful = lowest_bits(count)};
#if VECTORS_BUILT
    if (can_glance(map, kind)) found = ray_glance_batch(map, lines, count);
#endif
    for (int i = 0; i < count; i++, found.clear >>= 1)
        clear[i] = found.clear & 1;
    for (uint64_t each = found.doubtful; each; each &= each - 1)
        clear[lowest_bit(each)] = sweep_is_clear(map, &lines[lowest_bit(each)], kind);
}

void ray_clear_batch(const grid *map, const ray *lines, int count, ray_kind kind, bool *clear) {
    for (int done = 0; done < count; done += MOST_GLANCES)
        clear_few(map, lines + done, min_int(count - done, MOST_GLANCES), kind, clear + done);
}

/* Empty if it leaves no later than it enters. */
static stretch stretch_on_map(const grid *map, vec2 from, vec2 to) {
    stretch part = narrowed((stretch){0, 1}, from.x, to.x, 0, map->width * map->cell_size);
    return narrowed(part, from.y, to.y, 0, map->height * map->cell_size);
}

/* The point a share of the way along a line, where rounding may have left it just off the map. */
static vec2 point_on_map(const grid *map, vec2 from, vec2 to, double share) {
    vec2 point = share < 1 ? vec2_lerp(from, to, share) : to;
    double inset = 0.5 / LATTICE;
    return (vec2){clamp(point.x, 0, (map->width - inset) * map->cell_size),
                  clamp(point.y, 0, (map->height - inset) * map->cell_size)};
}

bool ray_clip(const grid *map, ray *line) {
    if (is_on_map(map, line)) return true;
    stretch part = stretch_on_map(map, line->from, line->to);
    double rise = line->to_height - line->from_height;
    *line = (ray){point_on_map(map, line->from, line->to, part.enter),
                  point_on_map(map, line->from, line->to, part.leave),
                  line->from_height + rise * part.enter, line->from_height + rise * part.leave};
    return part.enter < part.leave;
}

/* Where a ray that dips below `height` over a cell first does so. */
static double share_at_dip(const ray *line, const segment *snapped, cell at, double height) {
    stretch over = stretch_over(snapped, at);
    if (line->from_height < height) return over.enter;
    double crossing = (line->from_height - height) / (line->from_height - line->to_height);
    return clamp(crossing, over.enter, over.leave);
}

static double reach_on_map(const grid *map, const ray *line, ray_kind kind) {
    segment snapped = segment_between(map, line->from, line->to);
    sweep cells = sweep_begin(map, &snapped, kind);
    double reach = 1;
    for (cell at; sweep_next(&cells, &at);) {
        double height = barrier_height(map, at, kind);
        if (!dips_below(line, &snapped, at, height)) continue;
        reach = min_of(reach, share_at_dip(line, &snapped, at, height));
        cells.last_y = cells.y; /* later rows are farther, but the rest of this one may be nearer */
    }
    return reach;
}

double ray_reach(const grid *map, ray line, ray_kind kind) {
    if (!grid_contains_point(map, line.from) || !isfinite(line.to.x) || !isfinite(line.to.y))
        return 0;
    double inside = stretch_on_map(map, line.from, line.to).leave;
    line.to = point_on_map(map, line.from, line.to, inside);
    if (inside < 1)
        line.to_height = line.from_height + (line.to_height - line.from_height) * inside;
    return inside * reach_on_map(map, &line, kind);
}

/* Which side of a segment a point lies on, measured in half cells. */
static bool lies_left(const segment *line, int x, int y) {
    int64_t dx = line->to.x - line->from.x, dy = line->to.y - line->from.y;
    return dx * (y * (LATTICE / 2) - line->from.y) < dy * (x * (LATTICE / 2) - line->from.x);
}

/* A joint is where two cells of wall touch only at a corner. Whether a segment passes
 * between one and the centre of this cell, and so from one side of the wall to the other. */
static bool crosses_joint(const grid *map, const segment *line, cell at) {
    int x = 2 * at.x + 1, y = 2 * at.y + 1;
    for (int corner = 0; corner < 4; corner++) {
        int dx = corner & 1 ? 1 : -1, dy = corner & 2 ? 1 : -1;
        if (!grid_opaque(map, (cell){at.x + dx, at.y}) &&
            !grid_opaque(map, (cell){at.x, at.y + dy}) &&
            grid_opaque(map, (cell){at.x + dx, at.y + dy}) &&
            lies_left(line, x, y) != lies_left(line, x + dx, y + dy))
            return true;
    }
    return false;
}

static double metres_in_walls(const grid *map, vec2 from, vec2 to, double enough) {
    segment snapped = segment_between(map, from, to);
    sweep cells = sweep_begin(map, &snapped, RAY_SIGHT);
    double length = vec2_distance(from, to), metres = 0;
    for (cell at; metres < enough && sweep_next(&cells, &at);) {
        if (!grid_opaque(map, at)) continue;
        stretch over = stretch_over(&snapped, at);
        double inside = (over.leave - over.enter) * length;
        bool thin = inside < map->cell_size && over.enter > 0 && over.leave < 1;
        metres += thin && crosses_joint(map, &snapped, at) ? map->cell_size : inside;
    }
    return metres;
}

double ray_wall_thickness(const grid *map, vec2 from, vec2 to) {
    return ray_wall_thickness_up_to(map, from, to, INFINITY);
}

double ray_wall_thickness_up_to(const grid *map, vec2 from, vec2 to, double enough) {
    double length = vec2_distance(from, to);
    if (!isfinite(length)) return INFINITY;
    bool in_order = from.x < to.x || (from.x == to.x && from.y < to.y);
    vec2 a = in_order ? from : to, b = in_order ? to : from;

    stretch part = stretch_on_map(map, a, b);
    double inside = part.leave - part.enter;
    if (inside <= 0) return length;
    return length * (1 - inside) + metres_in_walls(map, point_on_map(map, a, b, part.enter),
                                                   point_on_map(map, a, b, part.leave), enough);
}
