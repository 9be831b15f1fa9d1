#include "import/shapes.h"

#include <stdlib.h>

enum { CORNERS = 4, ROUND_CORNERS = 16, STEPS_A_RUN = 64, STEPS_A_POINT = 64 };

/* A line that only touches a cell does not block it. So each is cut short by TRIM, and the edge of
 * a polygon is moved inward by the far smaller NUDGE. */
static const double TRIM = 1e-4, NUDGE = 1e-7;

static const double THIN = 1 - 1e-4;

placement placement_scaled(vec2 origin, double across, double down) {
    return (placement){origin, {across, 0}, {0, down}};
}

placement placement_turned(vec2 origin, double degrees) {
    vec2 across = vec2_from_angle(degrees);
    return (placement){origin, across, vec2_right(across)};
}

static vec2 turn(placement where, vec2 v) {
    return vec2_along(vec2_scale(where.across, v.x), where.down, v.y);
}

placement placement_within(placement outer, placement inner) {
    return (placement){vec2_add(outer.origin, turn(outer, inner.origin)), turn(outer, inner.across),
                       turn(outer, inner.down)};
}

shape shape_in_box(job *j, const value *source, shape_kind kind, box bounds) {
    vec2 *corners = JOB_NEW(j, vec2, CORNERS);
    corners[0] = bounds.min;
    corners[1] = (vec2){bounds.max.x, bounds.min.y};
    corners[2] = bounds.max;
    corners[3] = (vec2){bounds.min.x, bounds.max.y};
    return (shape){kind, corners, CORNERS, source};
}

/* What was drawn on a grid line must stay on it, whatever the size of a tile. */
static double snap(double x) {
    return round(x * 0x1p20) / 0x1p20;
}

shape shape_placed(job *j, shape s, placement where) {
    job_spend(j, s.source, (int64_t)s.count * STEPS_A_POINT);
    vec2 *points = JOB_NEW(j, vec2, s.count);
    for (int i = 0; i < s.count; i++) {
        vec2 at = vec2_add(where.origin, turn(where, s.points[i]));
        points[i] = (vec2){snap(at.x), snap(at.y)};
    }
    s.points = points;
    return s;
}

box shape_bounds(shape s) {
    box b = {s.points[0], s.points[0]};
    for (const vec2 *p = s.points; p < s.points + s.count; p++)
        b = (box){{min_of(b.min.x, p->x), min_of(b.min.y, p->y)},
                  {max_of(b.max.x, p->x), max_of(b.max.y, p->y)}};
    return b;
}

vec2 shape_anchor(shape s) {
    return s.kind < SHAPE_POLYGON ? vec2_lerp(s.points[0], s.points[2], 0.5) : s.points[0];
}

/* A box by its middle, with the longer side along `axis`. */
typedef struct oblong {
    vec2 middle, axis;
    double half_length, half_width;
} oblong;

static oblong oblong_of(shape s) {
    vec2 a = vec2_sub(s.points[1], s.points[0]), b = vec2_sub(s.points[3], s.points[0]);
    double first = vec2_length(a), second = vec2_length(b);
    return (oblong){shape_anchor(s), vec2_unit(first >= second ? a : b), max_of(first, second) / 2,
                    min_of(first, second) / 2};
}

/* How far the middle of each round end is from the middle of the whole. */
static double straight_part(shape s, oblong o) {
    return s.kind == SHAPE_CAPSULE ? o.half_length - o.half_width : 0;
}

shape shape_outline(job *j, shape s) {
    if (s.kind >= SHAPE_POLYGON) return s;
    if (s.kind == SHAPE_RECTANGLE) return (shape){SHAPE_POLYGON, s.points, s.count, s.source};
    oblong o = oblong_of(s);
    double straight = straight_part(s, o);
    vec2 *points = JOB_NEW(j, vec2, ROUND_CORNERS);
    for (int i = 0; i < ROUND_CORNERS; i++) {
        vec2 unit = vec2_from_angle((i + 0.5) * 360 / ROUND_CORNERS);
        double along = unit.x * (o.half_length - straight) + copysign(straight, unit.x);
        points[i] = vec2_along(vec2_along(o.middle, o.axis, along), vec2_right(o.axis),
                               unit.y * o.half_width);
    }
    return (shape){SHAPE_POLYGON, points, ROUND_CORNERS, s.source};
}

/* ---- Covering ---- */

typedef struct brush {
    job *job;
    shape shape;
    cell_area clip;
    cell_runs *out;
} brush;

/* The first cell whose centre is not before `x`. */
static int cell_from(double x, int low, int high) {
    return (int)clamp(ceil(x - 0.5), low, high);
}

cell_area box_cover(box bounds, cell_area clip) {
    return (cell_area){cell_from(bounds.min.x, clip.left, clip.right),
                       cell_from(bounds.min.y, clip.top, clip.bottom),
                       cell_from(bounds.max.x, clip.left, clip.right),
                       cell_from(bounds.max.y, clip.top, clip.bottom)};
}

static void add_run(const brush *b, int row, double left, double right) {
    cell_run run = {row, (int)clamp(left, b->clip.left, b->clip.right),
                    (int)clamp(right, b->clip.left, b->clip.right)};
    job_spend(b->job, b->shape.source, STEPS_A_RUN);
    if (run.left < run.right) array_push(&b->job->memory, b->out, run);
}

static void trace(const brush *b, vec2 from, vec2 to) {
    double length = vec2_distance(from, to);
    double trim = length > 2 * TRIM ? TRIM / length : 0.5;
    vec2 top = vec2_lerp(from, to, from.y <= to.y ? trim : 1 - trim);
    vec2 bottom = vec2_lerp(from, to, from.y <= to.y ? 1 - trim : trim);
    int first = (int)clamp(floor(top.y), b->clip.top, b->clip.bottom);
    int end = (int)clamp(floor(bottom.y) + 1, b->clip.top, b->clip.bottom);
    for (int row = first; row < end; row++) {
        double slope = bottom.y > top.y ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
        double enters = row > top.y ? top.x + slope * (row + NUDGE - top.y) : top.x;
        double leaves = row + 1 <= bottom.y ? top.x + slope * (row + 1 - NUDGE - top.y) : bottom.x;
        add_run(b, row, floor(min_of(enters, leaves)), floor(max_of(enters, leaves)) + 1);
    }
}

static int compare_doubles(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void fill_polygon(const brush *b) {
    shape s = b->shape;
    cell_area area = box_cover(shape_bounds(s), b->clip);
    job_spend(b->job, s.source, (int64_t)(area.bottom - area.top) * s.count);
    double *crossings = memory_alloc(&b->job->memory, (size_t)s.count * sizeof(double));
    for (int row = area.top; row < area.bottom; row++) {
        double y = row + 0.5;
        size_t count = 0;
        for (int i = 0; i < s.count; i++) {
            vec2 p = s.points[i], q = s.points[(i + 1) % s.count];
            if ((p.y <= y) != (q.y <= y))
                crossings[count++] = p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y);
        }
        qsort(crossings, count, sizeof(double), compare_doubles);
        for (size_t i = 0; i + 1 < count; i += 2)
            add_run(b, row, ceil(crossings[i] - 0.5), ceil(crossings[i + 1] - 0.5));
    }
    memory_free(&b->job->memory, crossings);
}

static bool round_holds(shape s, oblong o, vec2 at) {
    vec2 offset = vec2_sub(at, o.middle);
    double straight = straight_part(s, o);
    double along =
        max_of(fabs(vec2_dot(offset, o.axis)) - straight, 0) / (o.half_length - straight);
    double across = vec2_cross(o.axis, offset) / o.half_width;
    return along * along + across * across <= 1;
}

static void fill_round(const brush *b, oblong o) {
    cell_area area = box_cover(shape_bounds(b->shape), b->clip);
    job_spend(b->job, b->shape.source,
              (int64_t)(area.bottom - area.top) * (area.right - area.left));
    for (int row = area.top; row < area.bottom; row++) {
        int left = area.left, right = area.right;
        while (left < right && !round_holds(b->shape, o, (vec2){left + 0.5, row + 0.5}))
            left++;
        while (left < right && !round_holds(b->shape, o, (vec2){right - 0.5, row + 0.5}))
            right--;
        add_run(b, row, left, right);
    }
}

static void cover_box(const brush *b) {
    oblong o = oblong_of(b->shape);
    int before = b->out->count;
    if (b->shape.kind == SHAPE_RECTANGLE)
        fill_polygon(b);
    else if (o.half_width > TRIM)
        fill_round(b, o);
    if (2 * o.half_width < THIN)
        trace(b, vec2_along(o.middle, o.axis, -o.half_length),
              vec2_along(o.middle, o.axis, o.half_length));
    else if (b->out->count == before)
        trace(b, o.middle, o.middle);
}

static void cover_polygon(const brush *b) {
    shape s = b->shape;
    double area = 0, perimeter = 0;
    for (int i = 0; i < s.count; i++) {
        vec2 p = s.points[i], q = s.points[(i + 1) % s.count];
        area += vec2_cross(vec2_sub(p, s.points[0]), vec2_sub(q, s.points[0])) / 2;
        perimeter += vec2_distance(p, q);
    }
    /* That of the rectangle with the same area and perimeter, which holds for bent strips too. */
    double width = (perimeter - sqrt(max_of(perimeter * perimeter - 16 * fabs(area), 0))) / 4;
    int before = b->out->count;
    fill_polygon(b);
    if (width >= THIN && b->out->count > before) return;
    double nudge = area > 0 ? NUDGE : area < 0 ? -NUDGE : 0;
    for (int i = 0; i < s.count; i++) {
        vec2 p = s.points[i], q = s.points[(i + 1) % s.count];
        vec2 inward = vec2_scale(vec2_right(vec2_unit(vec2_sub(q, p))), nudge);
        if (vec2_distance(p, q) > 0 || perimeter == 0)
            trace(b, vec2_add(p, inward), vec2_add(q, inward));
    }
}

void shape_cover(job *j, shape s, cell_area clip, cell_runs *out) {
    brush b = {j, s, clip, out};
    if (s.kind < SHAPE_POLYGON)
        cover_box(&b);
    else if (s.kind == SHAPE_POLYGON || s.count == 1)
        cover_polygon(&b);
    else
        for (int i = 1; i < s.count; i++)
            trace(&b, s.points[i - 1], s.points[i]);
}
