/* Draws an agent's sight as a player needs to read it: where standing, and where even crouching,
 * would be seen. */
#include "senses/internal.h"
#include "world/footing.h"
#include "world/space.h"

enum { MOST_RAYS = 240, FEWEST_RAYS = 24 };

/* From afar there is one for this many pixels of range. */
static const double PIXELS_A_RAY = 1.5;

/* Metres past the edge of a cell that are surely in the next. */
static const double NUDGE = 1e-4;

/* Metres. Less than this between a shadow and the wall that ends a spoke is only rounding. */
static const double SLIVER = 0.05;

/* How far the shape reaches at an angle from the gaze. */
static double shape_reach(const perceiver *p, double off_gaze) {
    const curve *angle = &p->def->sight.angle;
    double wanted = 2 * fabs(off_gaze);
    if (angle->points[0].y < wanted) return 0;
    for (int i = 1; i < angle->count; i++) {
        vec2 a = angle->points[i - 1], b = angle->points[i];
        if (b.y < wanted)
            return sight_scale(p) * (a.x + (b.x - a.x) * (a.y - wanted) / (a.y - b.y));
    }
    return sight_range(p);
}

/* One direction of the shape, as far as the eye itself sees. */
typedef struct spoke {
    vec2 direction, gaze;
    double reach;
} spoke;

static void cast_spokes(const senses *s, int slot, spoke *spokes, int rays) {
    const body *b = &s->world->bodies.items[slot];
    const perceiver *p = &s->slots.items[slot];
    vec2 gaze = vec2_from_angle(b->gaze);
    for (int i = 0; i <= rays; i++) {
        /* They crowd toward the gaze, where the shape is long. */
        double t = 2.0 * i / rays - 1, off_gaze = 180 * t * (0.3 + 0.7 * t * t);
        vec2 direction = vec2_from_angle(b->gaze + off_gaze);
        double reach = min_of(shape_reach(p, off_gaze), sight_range(p));
        space_line level = {b->position, place_along(b->position, direction, reach), body_eye(b),
                            body_eye(b)};
        reach *= space_reach(s->world, level, RAY_SIGHT);
        reach *= clouds_reach(s->clouds, b->position, place_along(b->position, direction, reach));
        spokes[i] = (spoke){direction, gaze, reach};
    }
}

/* Along one axis: the distance at which a ray from `start` leaves this row or column. */
static double to_next_line(const grid *map, int index, double start, double direction) {
    return direction == 0 ? INFINITY
                          : ((index + (direction > 0)) * map->cell_size - start) / direction;
}

/* The stretch of a spoke in which one cell hides something `height` tall; it is empty if the cell
 * hides nothing. Cover hides only what is close behind it: the ray slopes down from the eye, and
 * clears the cover on its way to anything farther off. Darkness hides only what is in it. */
static vec2 cell_shadow(const senses *s, int slot, spoke along, double height, cell at, vec2 over) {
    const world *w = s->world;
    const body *b = &w->bodies.items[slot];
    const grid *map = world_grid_at(w, b->position);
    double eye = space_elevation(w, b->position) + body_eye(b);
    double top = grid_contains(map, at) ? grid_terrain(map, at)->height : 0;
    if (top > height && top < eye) return (vec2){over.x, over.y * (eye - height) / (eye - top)};
    place middle = place_along(b->position, along.direction, (over.x + over.y) / 2);
    double range = sight_range_at(s, w->agents.items[slot].id, b->position, along.gaze, middle);
    return (vec2){max_of(over.x, range), over.y};
}

/* The distance at which something `height` tall next passes out of view, going outward from `from`,
 * and the one at which it comes back. */
static vec2 next_shadow(const senses *s, int slot, spoke along, double height, double from) {
    const body *b = &s->world->bodies.items[slot];
    const grid *map = world_grid_at(s->world, b->position);
    double leaves = from;
    vec2 shadow = {along.reach, along.reach};
    bool found = false;
    while (leaves <= shadow.y && leaves < along.reach) {
        double distance = leaves;
        cell at = cell_under(map, place_along(b->position, along.direction, distance + NUDGE));
        leaves = min_of(to_next_line(map, at.x, b->position.x, along.direction.x),
                        to_next_line(map, at.y, b->position.y, along.direction.y));
        leaves = max_of(leaves, distance + NUDGE);
        vec2 more = cell_shadow(s, slot, along, height, at, (vec2){distance, leaves});
        if (more.x >= more.y || more.x > shadow.y) continue;
        shadow = found ? (vec2){shadow.x, max_of(shadow.y, more.y)} : more;
        found = true;
    }
    shadow.x = clamp(s->slots.items[slot].def->sight.close, shadow.x, along.reach);
    return shadow;
}

/* Draws the stretches of a wedge that lie between and beyond shadows, starting at `from`. */
static void draw_beyond(const senses *s, int slot, skulk_shape shape, const spoke *sides,
                        double height, double from, canvas *out) {
    place eye = s->world->bodies.items[slot].position;
    shape.kind = SKULK_SHAPE_PATCH;
    while (from + SLIVER < min_of(sides[0].reach, sides[1].reach)) {
        vec2 shadow = next_shadow(s, slot, sides[0], height, from);
        bool to_the_end = shadow.x >= sides[0].reach;
        canvas_begin(out, shape);
        canvas_point(out, place_along(eye, sides[0].direction, from));
        canvas_point(out, place_along(eye, sides[0].direction, shadow.x));
        canvas_point(out,
                     place_along(eye, sides[1].direction,
                                 to_the_end ? sides[1].reach : min_of(shadow.x, sides[1].reach)));
        canvas_point(out, place_along(eye, sides[1].direction, from));
        from = shadow.y;
    }
}

static void draw_view(const senses *s, int slot, skulk_shape shape, const spoke *spokes, int rays,
                      double height, canvas *out) {
    place eye = s->world->bodies.items[slot].position;
    double shadow_ends[MOST_RAYS + 1];
    canvas_begin(out, shape);
    canvas_point(out, eye);
    for (int i = 0; i <= rays; i++) {
        vec2 shadow = next_shadow(s, slot, spokes[i], height, 0);
        canvas_point(out, place_along(eye, spokes[i].direction, shadow.x));
        shadow_ends[i] = shadow.y;
    }
    for (int i = 0; i < rays; i++)
        draw_beyond(s, slot, shape, &spokes[i], height, shadow_ends[i], out);
}

/* An even number, so that one goes along the gaze. */
static int rays_for(double range, double grain) {
    if (!(grain > 0)) return MOST_RAYS;
    return (int)clamp(range / grain / PIXELS_A_RAY, FEWEST_RAYS, MOST_RAYS) / 2 * 2;
}

void sight_draw(const senses *s, int slot, canvas *out) {
    const world *w = s->world;
    const perceiver *p = &s->slots.items[slot];
    const body *b = &w->bodies.items[slot];
    agent_id id = w->agents.items[slot].id;
    if (sight_range(p) <= 0 || !box_overlaps(out->view, box_near(b->position, sight_range(p))))
        return;
    if (!world_shows_mind(w, out, id)) return;

    const contact *threat = senses_threat(s, id);
    bool head = p->focus->combat || (threat && threat->detected);
    skulk_shape shape = {.kind = SKULK_SHAPE_FAN,
                         .style = SKULK_STYLE_SIGHT,
                         .owner = {id},
                         .amount = threat ? threat->awareness : 0};
    spoke spokes[MOST_RAYS + 1];
    int rays = rays_for(sight_range(p), out->grain);
    cast_spokes(s, slot, spokes, rays);
    draw_view(s, slot, shape, spokes, rays, head ? b->def->eye : b->def->chest, out);
    shape.style = SKULK_STYLE_SIGHT_LOW;
    draw_view(s, slot, shape, spokes, rays, head ? b->def->crouched_eye : b->def->crouched_chest,
              out);

    ARRAY_EACH (const contact, each, &p->contacts) {
        if (!each->in_view_since || each->awareness == 0) continue;
        canvas_begin(out, (skulk_shape){.kind = SKULK_SHAPE_LINE,
                                        .style = SKULK_STYLE_SIGHT_LINE,
                                        .owner = {id},
                                        .amount = each->awareness});
        canvas_point(out, b->position);
        canvas_point(out, each->at);
    }
}
