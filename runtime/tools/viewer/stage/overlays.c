#include "tools/viewer/stage/overlays.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tools/viewer/scene.h"
#include "tools/viewer/stage/links.h"
#include "tools/viewer/stage/signs.h"

static const float STRIPE_PERIOD = 5; /* points */
static const float HUSHED_LINE = 0.25F, HUSHED_FILL = 0.1F, HALF_HUSHED = 0.45F;

point overlay_point(const overlay *shown, const skulk_shape *shape, int index) {
    return camera_to_window(shown->eye, shape->points[index]);
}

bool overlay_is_faint(const skulk_shape *shape) {
    return shape->style == SKULK_STYLE_SOUND && shape->radius <= 10;
}

bool overlay_is_hushed(const overlay *shown, const skulk_shape *shape) {
    if (!shown->fight || !styling_of(shape)->hushed) return false;
    if (shown->selected.id) return shape->owner.id != shown->selected.id;
    skulk_tactics owner = {.size = sizeof owner};
    return shape->style == SKULK_STYLE_SOUND ||
           skulk_agent_get_tactics(shown->view->test->world, shape->owner, &owner) != SKULK_OK ||
           owner.fighting;
}

bool overlay_is_double(const overlay *shown, const skulk_shape *shape) {
    if (shape->style != SKULK_STYLE_GROUP || !shape->label) return false;
    const skulk_drawing *drawing = &shown->drawing;
    for (const skulk_shape *each = drawing->shapes; each < drawing->shapes + drawing->count; each++)
        if (each->style == SKULK_STYLE_GOAL && each->label && !strcmp(each->label, shape->label))
            return true;
    return false;
}

static bool is_drawn_with(const overlay *shown, skulk_storeys some) {
    int top = shown->view->storeys.shown;
    return shown->storey == (storeys_hold(some, top) ? top : some.highest);
}

static skulk_storeys storeys_of(const overlay *shown, const skulk_shape *shape) {
    return shown->storeys ? shown->storeys[shape - shown->drawing.shapes] : (skulk_storeys){0, 0};
}

bool overlay_is_here(const overlay *shown, const skulk_shape *shape) {
    return !shown->storeys || is_drawn_with(shown, storeys_of(shown, shape));
}

/* ---- Rings ---- */

/* A sound shows its whole reach at once, while a ripple runs out to it. */
static void draw_sound(painter *out, point at, float radius, float age, pen with) {
    float left = 1 - age;
    paint_ring(out, at, radius, (pen){color_faded(with.ink, 0.4F), 1, 0});
    paint_ring(out, at, radius * (1 - 0.9F * left * left * left), with);
}

static void draw_burst(painter *out, point at, float radius, float age, pen with) {
    radius = fmaxf(radius, 8) * (1 + age);
    for (int turn = 20; turn < 360; turn += 45)
        paint_line(out, point_towards(at, (float)turn, radius * 0.7F),
                   point_towards(at, (float)turn, radius * 1.3F), with);
}

static void draw_ring(painter *out, const skulk_shape *shape, point at, float radius, manner how) {
    if (shape->style == SKULK_STYLE_SOUND) {
        draw_sound(out, at, radius, amount_of(shape), how.line);
    } else if (shape->style == SKULK_STYLE_HIT) {
        draw_burst(out, at, radius, amount_of(shape), how.line);
    } else if (shape->style == SKULK_STYLE_AFFLICTION) {
        paint_disc(out, at, fmaxf(radius, 10), how.fill);
        paint_arc(out, at, fmaxf(radius, 10), -90, 360 * amount_of(shape), how.line);
    } else {
        if (how.fill.a) paint_disc(out, at, radius, how.fill);
        paint_ring(out, at, radius, how.line);
    }
}

/* ---- Lines ---- */

/* A shield before the post: thin for low cover, and thick for high. */
static void draw_cover(painter *out, point post, point cover, float size, bool high, pen with) {
    paint_disc(out, post, 1.5F, with.ink);
    with.width = high ? 3 : 1.5F;
    paint_arc(out, post, size, point_bearing(post, cover) - 55, 110, with);
}

static void draw_waypoints(painter *out, const point *points, int count, color ink) {
    for (int i = 0; i < count; i++)
        if (rect_holds((rect){0, 0, out->width, out->height}, points[i]))
            paint_disc(out, points[i], 2.5F, ink);
}

static void draw_line(painter *out, const skulk_shape *shape, const point *points, float size,
                      pen with) {
    point start = points[0], end = points[shape->count - 1];
    if (shape->style == SKULK_STYLE_COMBAT_VECTOR || shape->style == SKULK_STYLE_MOVE)
        paint_arrow(out, start, end, with);
    else if (shape->style == SKULK_STYLE_COVER)
        draw_cover(out, start, end, size, shape->amount >= 1, with);
    else
        paint_polyline(out, points, shape->count, with);
    if (shape->style == SKULK_STYLE_PATH) paint_ring(out, end, 3, with);
    if (shape->style == SKULK_STYLE_CLAIM) paint_disc(out, end, 4, with.ink);
    if (shape->style == SKULK_STYLE_SHOT) paint_disc(out, end, with.width * 1.3F, with.ink);
}

static void draw_link(painter *out, const overlay *shown, const skulk_shape *shape,
                      const point *ends, pen with) {
    link_picture link = {SKULK_LINK_HOP, ends[0], ends[1], .one_way = shape->amount > 0,
                         .zoom = shown->eye->zoom};
    if (shown->view) link.form = skulk_world_link_form(shown->view->test->world, shape->label);
    if (shape->heights) link.rise = shape->heights[1] - shape->heights[0];
    link_draw(out, link, with);
}

/* Arrowheads say which way it goes from its start, up or down. They come often on a long line, so
 * that one is in view. */
static void mark_crossing(painter *out, const skulk_shape *shape, const point *ends, color ink) {
    enum { SPACING = 140, MOST_MARKS = 12 };
    float length = point_distance(ends[0], ends[1]), bearing = point_bearing(ends[0], ends[1]);
    int marks = (int)fminf(length / SPACING + 1, MOST_MARKS);
    ink.a = (Uint8)SDL_min(ink.a * 3, 255);
    for (int i = 0; i < marks; i++)
        sign_draw_storey(out,
                         point_towards(ends[0], bearing, length * ((float)i + 0.5F) / (float)marks),
                         shape->heights[1] > shape->heights[0], ink);
}

/* ---- Areas ---- */

/* The stripes are fixed to the world, so those of neighbouring boxes join. */
static void draw_stripes(painter *out, const camera *eye, rect box, color ink) {
    float origin = (float)fmod(eye->shift.x, STRIPE_PERIOD);
    int first = (int)ceilf((box.x - origin) / STRIPE_PERIOD);
    int end = (int)ceilf((box.x + box.w - origin) / STRIPE_PERIOD);
    for (int i = first; i < end; i++)
        paint_box(out, (rect){origin + (float)i * STRIPE_PERIOD, box.y, 1.4F, box.h}, ink);
}

/* The target's view has upright stripes, to be told from exposure and sight where they overlap. */
static void draw_box(painter *out, const camera *eye, const skulk_shape *shape, rect box,
                     color ink) {
    rect shown;
    if (!SDL_IntersectFRect(&box, &eye->frame, &shown)) return;
    if (shape->style == SKULK_STYLE_TARGET_VIEW)
        draw_stripes(out, eye, shown, ink);
    else
        paint_box(out, shown, ink);
}

static void fill_fan(painter *out, const camera *eye, const skulk_shape *shape, const point *points,
                     color ink) {
    skulk_stripes pattern = styling_of(shape)->stripes;
    if (pattern)
        paint_striped_fan(out, points, shape->count, ink,
                          (stripes){(float)eye->shift.y, pattern == SKULK_ODD_STRIPES});
    else
        paint_fan(out, points, shape->count, ink);
}

/* The hub is part of the rim only if the fan does not go all the way round it. */
static void draw_rim(painter *out, const point *points, int count, manner how) {
    if (count < 3 || how.line.width <= 0) return;
    if (point_distance(points[1], points[count - 1]) < 0.5F)
        paint_outline(out, points + 1, count - 2, how.line);
    else
        paint_outline(out, points, count, how.line);
}

static void draw_outline(painter *out, const point *points, int count, manner how) {
    if (how.fill.a) paint_polygon(out, points, count, how.fill);
    if (how.line.width > 0) paint_outline(out, points, count, how.line);
}

/* ---- Shapes ---- */

static manner manner_within(const overlay *shown, const skulk_shape *shape) {
    manner how = manner_of(shape);
    bool selected = shape->owner.id && shape->owner.id == shown->selected.id;
    if (selected && !overlay_is_faint(shape) && shape->kind != SKULK_SHAPE_BOX &&
        shape->kind != SKULK_SHAPE_MARKER) {
        how.line.ink.a = (Uint8)SDL_min(how.line.ink.a * 2, 255);
        how.fill.a = (Uint8)SDL_min(how.fill.a * 5 / 4, 255);
    } else if (overlay_is_hushed(shown, shape)) {
        /* A player needs to know who has it in sight, and where the others are looking. */
        bool seeking = !shown->selected.id && (shape->style == SKULK_STYLE_SIGHT_LINE ||
                                               (styling_of(shape)->stripes && shape->amount < 1));
        how.line.ink = color_faded(how.line.ink, seeking ? HALF_HUSHED : HUSHED_LINE);
        how.fill = color_faded(how.fill, seeking ? HALF_HUSHED : HUSHED_FILL);
    } else if (overlay_is_faint(shape) && shape->owner.id != shown->player.id) {
        how.line.ink = color_faded(how.line.ink, 0.3F);
    } else if (shape->style == SKULK_STYLE_COVER && shown->has_candidates) {
        how.line.ink = color_faded(how.line.ink, 0.35F);
    }
    return how;
}

static void draw_shape(painter *out, const overlay *shown, const skulk_shape *given,
                       const point *points) {
    manner how = manner_within(shown, given);
    skulk_shape borrowed = *given, *shape = &borrowed;
    if (styling_of(given)->like) shape->style = styling_of(given)->like;
    float radius = (float)(shape->radius * shown->eye->zoom), size = marker_size(shown->eye->zoom);
    switch (shape->kind) {
    case SKULK_SHAPE_LINE:
        if (shape->style == SKULK_STYLE_LINK || shape->style == SKULK_STYLE_AUTO_LINK)
            draw_link(out, shown, shape, points, how.line);
        else
            draw_line(out, shape, points, size, how.line);
        break;
    case SKULK_SHAPE_OUTLINE: draw_outline(out, points, shape->count, how); break;
    case SKULK_SHAPE_FAN:
    case SKULK_SHAPE_PATCH:
        fill_fan(out, shown->eye, shape, points, how.fill);
        if (shape->kind == SKULK_SHAPE_FAN) draw_rim(out, points, shape->count, how);
        break;
    case SKULK_SHAPE_BOX:
        draw_box(out, shown->eye, shape, rect_around(points, shape->count), how.fill);
        break;
    case SKULK_SHAPE_RING: draw_ring(out, shape, points[0], radius, how); break;
    case SKULK_SHAPE_MARKER: sign_draw(out, shape, points[0], size, how.line); break;
    }
    if (shape->style == SKULK_STYLE_ROUTE) draw_waypoints(out, points, shape->count, how.line.ink);
}

static bool is_way(const skulk_shape *shape) {
    return shape->style == SKULK_STYLE_PATH || shape->style == SKULK_STYLE_ROUTE;
}

/* Of a path or a route that goes between storeys, the stretches that belong to this one. */
static void draw_stretches(painter *out, const overlay *shown, const skulk_shape *way,
                           point *points) {
    int legs = way->count - (way->kind == SKULK_SHAPE_LINE);
    skulk_shape stretch = *way;
    stretch.kind = SKULK_SHAPE_LINE;
    points[way->count] = points[0];
    for (int first = 0, last = 0; first < legs; first = ++last) {
        while (last < legs && is_drawn_with(shown, skulk_shape_storeys(shown->view->test->world,
                                                                       way, last, last + 1)))
            last++;
        stretch.count = last - first + 1;
        if (last > first) draw_shape(out, shown, &stretch, points + first);
    }
}

/* The signs that lie on a body would give it away. */
static bool is_hidden(const overlay *shown, const skulk_shape *shape) {
    if (!styling_of(shape)->on_a_body) return false;
    if (shown->crowded && shape->owner.id != shown->selected.id) return true;
    if (!shown->view) return false;
    skulk_agent_state owner;
    skulk_place at = {shape->points->x, shape->points->y, *shape->heights};
    /* A line of fire starts at the muzzle, and the place that is asked about is that of the feet.
     */
    if (shape->kind == SKULK_SHAPE_LINE && scene_agent(shown->view, shape->owner, &owner))
        at.z = owner.z;
    return scene_hides(shown->view, at);
}

/* `points` has room for the longest shape, and one more. */
static void draw_depth(painter *out, const overlay *shown, skulk_depth level, point *points) {
    for (int i = 0; i < shown->drawing.count; i++) {
        const skulk_shape *shape = &shown->drawing.shapes[i];
        if (shape->count == 0 || depth_of(shape) != level) continue;
        if (shown->selected_only && shape->owner.id != shown->selected.id) continue;
        bool crosses = storeys_of(shown, shape).lowest != storeys_of(shown, shape).highest;
        if (!overlay_is_here(shown, shape) && !(crosses && is_way(shape))) continue;
        if (overlay_is_double(shown, shape) || is_hidden(shown, shape)) continue;
        for (int j = 0; j < shape->count; j++)
            points[j] = overlay_point(shown, shape, j);
        if (crosses && is_way(shape))
            draw_stretches(out, shown, shape, points);
        else
            draw_shape(out, shown, shape, points);
        if (crosses && styling_of(shape)->marked_across)
            mark_crossing(out, shape, points, manner_within(shown, shape).line.ink);
    }
}

void overlay_draw(painter *out, const overlay *shown, skulk_depth lowest, skulk_depth highest) {
    int longest = 1;
    for (int i = 0; i < shown->drawing.count; i++)
        longest = SDL_max(longest, shown->drawing.shapes[i].count);
    point *points = calloc((size_t)longest + 1, sizeof *points);
    for (skulk_depth level = lowest; points && level <= highest; level++)
        draw_depth(out, shown, level, points);
    free(points);
}
