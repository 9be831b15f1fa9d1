#include "movement/obstacles.h"

#include "movement/traveller.h"

/* Metres. A body whose feet are this far above or below an obstacle's base passes it. */
static const double HEADROOM = 1.5;
static const double SLACK = 1e-3; /* by which a body may sink into one and be only touching it */

/* Metres a second. Physics seldom leaves anything quite still. */
static const double AT_REST = 0.2;

enum { LARGEST_SIDE = 100, MOST_NUDGES = 3, POINTS_TO_A_CORNER = 5 };

/* ---- Geometry. In an obstacle's own frame, its box lies between -half and half. ---- */

static vec2 in_frame(const obstacle *thing, vec2 spot) {
    vec2 offset = vec2_sub(spot, place_xy(thing->at));
    return (vec2){vec2_dot(offset, thing->along), vec2_dot(offset, vec2_right(thing->along))};
}

static vec2 out_of_frame(const obstacle *thing, vec2 offset) {
    return vec2_along(vec2_scale(thing->along, offset.x), vec2_right(thing->along), offset.y);
}

static vec2 half_of(const obstacle *thing) {
    return (vec2){thing->length / 2, thing->width / 2};
}

static vec2 corner_of(vec2 half, int index) {
    return (vec2){index == 0 || index == 3 ? half.x : -half.x, index < 2 ? half.y : -half.y};
}

static double box_gap(vec2 half, vec2 spot) {
    vec2 beyond = {fabs(spot.x) - half.x, fabs(spot.y) - half.y};
    return beyond.x > 0 && beyond.y > 0 ? vec2_length(beyond) : max_of(beyond.x, beyond.y);
}

double obstacle_gap(const obstacle *thing, vec2 spot) {
    return box_gap(half_of(thing), in_frame(thing, spot)) - thing->radius;
}

/* The quickest way out of it, or away from it. */
static vec2 outward(const obstacle *thing, vec2 spot) {
    vec2 at = in_frame(thing, spot), half = half_of(thing);
    vec2 beyond = {fabs(at.x) - half.x, fabs(at.y) - half.y};
    vec2 way = beyond.x > 0 && beyond.y > 0 ? vec2_unit(beyond)
               : beyond.x > beyond.y        ? (vec2){1, 0}
                                            : (vec2){0, 1};
    return out_of_frame(thing, (vec2){at.x < 0 ? -way.x : way.x, at.y < 0 ? -way.y : way.y});
}

/* They meet unless an axis of the box, or the line's own normal, separates them. */
static bool line_meets_box(vec2 half, vec2 from, vec2 to) {
    vec2 middle = vec2_lerp(from, to, 0.5), reach = vec2_sub(to, middle);
    return fabs(middle.x) <= half.x + fabs(reach.x) && fabs(middle.y) <= half.y + fabs(reach.y) &&
           fabs(vec2_cross(reach, middle)) <= half.x * fabs(reach.y) + half.y * fabs(reach.x);
}

bool obstacle_lets_by(const obstacle *thing, vec2 from, vec2 to, double radius) {
    vec2 half = half_of(thing), start = in_frame(thing, from), end = in_frame(thing, to);
    double needed = min_of(radius + thing->radius, box_gap(half, start)) - SLACK;
    if (box_gap(half, start) <= 0) return true;
    if (box_gap(half, end) < needed || line_meets_box(half, start, end)) return false;
    span line = {place_at(start, 0), place_at(end, 0)};
    for (int i = 0; i < 4; i++)
        if (span_distance(line, place_at(corner_of(half, i), 0)) < needed) return false;
    return true;
}

bool obstacle_is_near(const obstacle *thing, place at, double range) {
    range += thing->extent;
    return vec2_distance_squared(place_xy(at), place_xy(thing->at)) < range * range &&
           fabs(at.z - thing->at.z) < HEADROOM;
}

bool obstacles_let_by(const obstacle_list *all, span line, double radius) {
    ARRAY_EACH (const obstacle, each, all) {
        place middle = place_lerp(line.from, line.to, 0.5);
        middle.z =
            clamp(each->at.z, min_of(line.from.z, line.to.z), max_of(line.from.z, line.to.z));
        if (each->resting &&
            obstacle_is_near(each, middle, vec2_length(place_sub(line.to, middle)) + radius) &&
            !obstacle_lets_by(each, place_xy(line.from), place_xy(line.to), radius))
            return false;
    }
    return true;
}

/* The one that a body is deepest in, and by how much; or NULL and 0. */
static const obstacle *deepest(const obstacle_list *all, place at, double radius, double *depth) {
    const obstacle *found = NULL;
    *depth = 0;
    ARRAY_EACH (const obstacle, each, all) {
        if (!obstacle_is_near(each, at, radius)) continue;
        double sunk = radius - obstacle_gap(each, place_xy(at));
        if (sunk <= *depth) continue;
        *depth = sunk;
        found = each;
    }
    return found;
}

place obstacles_deflect(const obstacle_list *all, const world *w, span step, bulk size) {
    const double fastest_push = 10 * TICK_SECONDS;
    double depth, before;
    place at = step.to;
    const obstacle *met = deepest(all, at, size.radius, &depth);
    if (!met) return at;
    double push_left = fastest_push + place_distance(step.from, step.to);
    for (int i = 0; i < MOST_NUDGES && met; i++) {
        double push = min_of(depth, push_left);
        push_left -= push;
        at = space_slide(w, at, place_along(at, outward(met, place_xy(at)), push), size);
        met = deepest(all, at, size.radius, &depth);
    }
    /* Or it would work its way through a gap that is too narrow for it. */
    deepest(all, step.from, size.radius, &before);
    return depth > max_of(before, SLACK) ? step.from : at;
}

/* ---- The list, which is in order of id ---- */

#define RANGED(key, member, most)                                                                  \
    FIELD_AS(key, obstacle, member, FIELD_NUMBER, .min = -(most), .max = (most))
#define SIDE(member) FIELD(obstacle, member, FIELD_NUMBER, .min = 0, .max = LARGEST_SIDE)
#define ID_FIELD FIELD(obstacle, id, FIELD_INT)

static const field FIELDS[] = {
    ID_FIELD,
    RANGED("x", at.x, FARTHEST_POINT),
    RANGED("y", at.y, FARTHEST_POINT),
    FIELD_AS("z", obstacle, at.z, FIELD_HEIGHT),
    SIDE(radius),
    SIDE(length),
    SIDE(width),
    RANGED("facing", facing, FARTHEST_POINT),
    RANGED("velocity_x", velocity.x, FASTEST_ORDER),
    RANGED("velocity_y", velocity.y, FASTEST_ORDER),
    END_OF_FIELDS,
};

/* Where it is, or would go. */
static int index_for(const obstacle_list *all, int id) {
    int index = 0;
    while (index < all->count && all->items[index].id < id)
        index++;
    return index;
}

bool obstacles_set(obstacle_list *all, const reader *in, const value *arguments) {
    obstacle made = {0};
    if (!record_read(in, arguments, FIELDS, &made)) return false;
    if (made.radius == 0 && (made.length == 0 || made.width == 0))
        return value_fail(arguments, in->problem,
                          "obstacle %d needs a radius, or a length and a width", made.id);
    made.along = vec2_from_angle(angle_wrap(made.facing));
    made.extent = vec2_length(half_of(&made)) + made.radius;
    made.resting = vec2_length(made.velocity) < AT_REST;
    int index = index_for(all, made.id);
    if (index < all->count && all->items[index].id == made.id)
        all->items[index] = made;
    else if (all->count < MOST_OBSTACLES)
        array_insert(in->memory, all, index, made);
    else
        return value_fail(arguments, in->problem, "a world can have at most %d obstacles",
                          MOST_OBSTACLES);
    return true;
}

bool obstacles_remove(obstacle_list *all, const reader *in, const value *arguments) {
    static const field ID_ALONE[] = {ID_FIELD, END_OF_FIELDS};
    obstacle gone;
    if (!record_read(in, arguments, ID_ALONE, &gone)) return false;
    int index = index_for(all, gone.id);
    if (index == all->count || all->items[index].id != gone.id)
        return value_fail(arguments, in->problem, "there is no obstacle %d", gone.id);
    array_remove(all, index);
    return true;
}

void obstacles_save(const obstacle_list *all, writer *out, const char *key) {
    if (all->count == 0) return;
    write_table(out, key);
    ARRAY_EACH (const obstacle, each, all)
        record_write(out, NULL, FIELDS, each);
    write_end(out);
}

bool obstacles_load(obstacle_list *all, const reader *in, const value *saved) {
    VALUE_EACH (entry, saved)
        if (!obstacles_set(all, in, entry)) return false;
    return expect_list(in, saved);
}

void obstacles_draw(const obstacle_list *all, canvas *out) {
    if (!(out->layers & SKULK_LAYER_THINGS)) return;
    ARRAY_EACH (const obstacle, each, all) {
        if (!box_overlaps(box_near(each->at, each->extent), out->view)) continue;
        canvas_begin(out,
                     (skulk_shape){.kind = SKULK_SHAPE_OUTLINE, .style = SKULK_STYLE_OBSTACLE});
        for (int corner = 0; corner < 4; corner++) {
            for (int i = 0; i < (each->radius > 0 ? POINTS_TO_A_CORNER : 1); i++) {
                vec2 round = vec2_from_angle(90 * (corner + i / (POINTS_TO_A_CORNER - 1.0)));
                vec2 offset = vec2_along(corner_of(half_of(each), corner), round, each->radius);
                canvas_point(out, place_add(each->at, out_of_frame(each, offset)));
            }
        }
    }
}
