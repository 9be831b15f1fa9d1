/* Draws an agent's sight as a player needs to read it: where standing, and where even crouching,
 * would be seen. */
#include "senses/internal.h"
#include "world/footing.h"
#include "world/space.h"

enum { MOST_RAYS = 240, FEWEST_RAYS = 24 };

/* For floors at other heights. Past MOST_OUTLOOKS of agents times storeys, those are drawn only for
 * the watched agent. */
enum { MOST_OUTLOOKS = 40, MOST_WEDGES = 120, MOST_STRIDES = 40, HALVINGS = 3 };
static const double STRIDE = 0.7; /* metres */

/* From afar there is one for this many pixels of range. */
static const double PIXELS_A_RAY = 1.5;

/* Metres past the edge of a cell that are surely in the next. */
static const double NUDGE = 1e-4;

/* Metres. Less than this between a shadow and the wall that ends a spoke is only rounding. */
static const double SLIVER = 0.05;

/* Metres. Where a shadow begins this much nearer or farther than on the spoke before, it has a
 * side. */
static const double STEP = 0.5;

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

/* Of spoke `index` out of `rays`. They crowd toward the gaze, where the shape is long. */
static double off_gaze_of(double index, int rays) {
    double t = 2.0 * index / rays - 1;
    return 180 * t * (0.3 + 0.7 * t * t);
}

static void cast_spokes(const senses *s, int slot, spoke *spokes, int rays) {
    const body *b = &s->world->bodies.items[slot];
    const perceiver *p = &s->slots.items[slot];
    vec2 gaze = vec2_from_angle(b->gaze);
    for (int i = 0; i <= rays; i++) {
        double off_gaze = off_gaze_of(i, rays);
        vec2 direction = vec2_from_angle(b->gaze + off_gaze);
        double reach = min_of(shape_reach(p, off_gaze), sight_range(p));
        space_line level = {b->position, place_along(b->position, direction, reach), body_eye(b),
                            body_eye(b)};
        reach *= space_reach(s->world, level, RAY_SIGHT);
        reach *= clouds_reach(s->clouds, b->position, place_along(b->position, direction, reach));
        spokes[i] = (spoke){direction, gaze, reach};
    }
}

static bool has_own_floor(const grid *map, cell at) {
    return grid_contains(map, at) && !grid_terrain(map, at)->open_air &&
           !grid_terrain(map, at)->borrowed;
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
    if (w->storeys && !has_own_floor(map, at)) return over;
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
    double before = 0;
    for (int i = 0; i <= rays; i++) {
        vec2 shadow = next_shadow(s, slot, spokes[i], height, 0);
        /* A wedge goes by its first spoke, as its patches do, or they would not meet the fan. */
        double edge = i > 0 && before < spokes[i - 1].reach ? min_of(before, spokes[i].reach)
                                                            : spokes[i].reach;
        if (i > 0 && fabs(edge - shadow.x) > STEP)
            canvas_point(out, place_along(eye, spokes[i].direction, edge));
        before = shadow.x;
        canvas_point(out, place_along(eye, spokes[i].direction, shadow.x));
        shadow_ends[i] = shadow.y;
    }
    for (int i = 0; i < rays; i++)
        draw_beyond(s, slot, shape, &spokes[i], height, shadow_ends[i], out);
}

/* ---- Floors at other heights than the agent's, where each place takes a ray of its own ---- */

/* What an agent is asked about: a body `height` tall, on the floor of one storey. */
typedef struct outlook {
    const senses *senses;
    int slot;
    const grid *map;
    double height;
} outlook;

static bool is_seen_at(const outlook *view, vec2 direction, double distance) {
    const world *w = view->senses->world;
    const body *b = &w->bodies.items[view->slot];
    place at = point_place(view->map, vec2_along(place_xy(b->position), direction, distance));
    cell under = cell_under(view->map, at);
    return has_own_floor(view->map, under) && !grid_terrain(view->map, under)->blocks_movement &&
           space_clear(w, (space_line){b->position, at, body_eye(b), view->height}, RAY_SIGHT) &&
           senses_sight_covers(view->senses, w->agents.items[view->slot].id, b->position,
                               vec2_from_angle(b->gaze), at);
}

/* The distance between two others at which being seen turns to `seen`. */
static double find_edge(const outlook *view, vec2 direction, vec2 between, bool seen) {
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (between.x + between.y) / 2;
        *(is_seen_at(view, direction, middle) == seen ? &between.y : &between.x) = middle;
    }
    return seen ? between.y : between.x;
}

/* `angles` are its sides and its middle. Each patch has the height of the floor at its centre. */
static void draw_wedge(const outlook *view, skulk_shape shape, const double angles[3], double reach,
                       canvas *out) {
    vec2 eye = place_xy(view->senses->world->bodies.items[view->slot].position);
    vec2 left = vec2_from_angle(angles[0]), middle = vec2_from_angle(angles[1]),
         right = vec2_from_angle(angles[2]);
    double stride = max_of(STRIDE, reach / MOST_STRIDES), start = 0;
    bool was_seen = is_seen_at(view, middle, NUDGE);
    for (int i = 1; was_seen || (i - 1) * stride < reach; i++) {
        bool seen = i * stride < reach && is_seen_at(view, middle, i * stride);
        if (seen == was_seen) continue;
        double edge = find_edge(view, middle, (vec2){(i - 1) * stride, i * stride}, seen);
        if (was_seen) {
            double z = grid_floor_near(view->map, vec2_along(eye, middle, (start + edge) / 2));
            canvas_begin(out, shape);
            canvas_point(out, place_at(vec2_along(eye, left, start), z));
            canvas_point(out, place_at(vec2_along(eye, left, edge), z));
            canvas_point(out, place_at(vec2_along(eye, right, edge), z));
            canvas_point(out, place_at(vec2_along(eye, right, start), z));
        }
        start = edge;
        was_seen = seen;
    }
}

static void draw_on_storey(const outlook *view, skulk_shape shape, int rays, canvas *out) {
    const perceiver *p = &view->senses->slots.items[view->slot];
    double gaze = view->senses->world->bodies.items[view->slot].gaze;
    shape.kind = SKULK_SHAPE_PATCH;
    for (int i = 0; i < rays; i++) {
        double left = off_gaze_of(i, rays), right = off_gaze_of(i + 1, rays),
               middle = (left + right) / 2;
        draw_wedge(view, shape, (double[]){gaze + left, gaze + middle, gaze + right},
                   min_of(shape_reach(p, middle), sight_range(p)), out);
    }
}

/* ---- The whole ---- */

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
    const double heights[] = {head ? b->def->eye : b->def->chest,
                              head ? b->def->crouched_eye : b->def->crouched_chest};
    const grid *own = world_grid_at(w, b->position);
    bool exact =
        w->storeys && (id == w->watched || out->slots.count * w->storeys->count <= MOST_OUTLOOKS);
    bool level = !exact || (!w->storeys->uneven && b->kind != BODY_CROSSING);
    if (level) cast_spokes(s, slot, spokes, rays);
    for (int low = 0; low < COUNT_OF(heights); low++) {
        shape.style = low ? SKULK_STYLE_SIGHT_LOW : SKULK_STYLE_SIGHT;
        if (level) draw_view(s, slot, shape, spokes, rays, heights[low], out);
        for (int i = 0; exact && i < w->storeys->count; i++)
            if (!level || world_storey(w, i) != own)
                draw_on_storey(&(outlook){s, slot, world_storey(w, i), heights[low]}, shape,
                               min_int(rays, MOST_WEDGES), out);
    }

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
