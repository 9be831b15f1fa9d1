/* Draws an agent's sight as a player needs to read it: where standing, and where even crouching,
 * would be seen. */
#include "grid/ray.h"
#include "senses/internal.h"

enum { DRAWN_RAYS = 240, HEIGHT_STEPS = 7 };

/* How far the shape reaches at an angle from the gaze. */
static double shape_reach(const perceiver *p, double off_gaze) {
    const curve *angle = &p->def->sight.angle;
    double wanted = 2 * fabs(off_gaze);
    if (angle->points[0].y < wanted) return 0;
    for (int i = 1; i < angle->count; i++) {
        vec2 a = angle->points[i - 1], b = angle->points[i];
        if (b.y < wanted)
            return p->focus->sight * (a.x + (b.x - a.x) * (a.y - wanted) / (a.y - b.y));
    }
    return sight_range(p);
}

/* How far along a ray something at `height` stays in view. The ray that sight casts slopes down to
 * its target, so each distance has its own; but the view ends where a level one is first blocked,
 * or (behind cover) a little later. */
static double view_reach(const senses *s, int slot, vec2 direction, double reach, double height) {
    const body *b = &s->world->bodies.items[slot];
    const grid *map = s->world->grid;
    vec2 end = vec2_along(b->position, direction, reach);
    double over =
        reach * ray_reach(map, (ray){b->position, end, body_eye(b), body_eye(b)}, RAY_SIGHT);
    double clear = reach * ray_reach(map, (ray){b->position, end, height, height}, RAY_SIGHT);
    clear = max_of(clear, s->slots.items[slot].def->sight.close);
    if (clear >= over) return over;
    double stride = map->cell_size / HEIGHT_STEPS;
    for (int i = 0; clear + i * stride < over; i++) {
        vec2 target = vec2_along(b->position, direction, clear + i * stride);
        if (!ray_clear(map, (ray){b->position, target, body_eye(b), height}, RAY_SIGHT))
            return clear + i * stride;
    }
    return over;
}

static void draw_fan(const senses *s, int slot, skulk_shape shape, double height, canvas *out) {
    const body *b = &s->world->bodies.items[slot];
    canvas_begin(out, shape);
    canvas_point(out, b->position);
    for (int i = 0; i <= DRAWN_RAYS; i++) {
        /* Rays crowd toward the gaze, where the shape is long. */
        double t = 2.0 * i / DRAWN_RAYS - 1, off_gaze = 180 * t * (0.3 + 0.7 * t * t);
        vec2 direction = vec2_from_angle(b->gaze + off_gaze);
        const perceiver *p = &s->slots.items[slot];
        double reach = min_of(shape_reach(p, off_gaze), sight_range(p));
        canvas_point(
            out, vec2_along(b->position, direction, view_reach(s, slot, direction, reach, height)));
    }
}

void sight_draw(const senses *s, int slot, canvas *out) {
    const world *w = s->world;
    const perceiver *p = &s->slots.items[slot];
    const body *b = &w->bodies.items[slot];
    agent_id id = w->agents.items[slot].id;
    if (sight_range(p) <= 0 || !box_overlaps(out->view, box_around(b->position, sight_range(p))))
        return;
    if (world_archetype(w, id)->playable && id != w->watched) return;

    const contact *threat = senses_threat(s, id);
    bool head = p->focus->combat || (threat && threat->detected);
    skulk_shape shape = {SKULK_SHAPE_FAN, SKULK_STYLE_SIGHT, .owner = {id},
                         .amount = threat ? threat->awareness : 0};
    draw_fan(s, slot, shape, head ? b->def->eye : b->def->chest, out);
    shape.style = SKULK_STYLE_SIGHT_LOW;
    draw_fan(s, slot, shape, head ? b->def->crouched_eye : b->def->crouched_chest, out);

    for (const contact *each = p->contacts; each < p->contacts + p->contact_count; each++) {
        if (!each->in_view_since || each->awareness == 0) continue;
        canvas_begin(out, (skulk_shape){SKULK_SHAPE_LINE, SKULK_STYLE_SIGHT_LINE, .owner = {id},
                                        .amount = each->awareness});
        canvas_point(out, b->position);
        canvas_point(out, each->at);
    }
}
