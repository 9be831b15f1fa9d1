#include "viewer/overlays.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/palette.h"
#include "viewer/text.h"

typedef struct manner {
    pen line;
    float fill; /* the opacity of its inside */
} manner;

static manner manner_of(const skulk_shape *shape) {
    float amount = (float)shape->amount;
    colour aware = awareness_ink(amount);
    switch (shape->style) {
    case SKULK_STYLE_SIGHT: return (manner){{colour_faded(aware, 0.3F), 1, 0}, 0.05F};
    case SKULK_STYLE_SIGHT_LOW: return (manner){{aware, 0, 0}, 0.085F + 0.06F * amount};
    case SKULK_STYLE_SIGHT_LINE: return (manner){{aware, 1 + 1.5F * amount, amount < 1 ? 5 : 0}, 0};
    case SKULK_STYLE_SOUND: return (manner){{colour_faded(INK_PINK, 1 - amount), 1.5F, 0}, 0};
    case SKULK_STYLE_PATH: return (manner){{colour_faded(INK_BLUE, 0.55F), 1.5F, 0}, 0};
    case SKULK_STYLE_ROUTE: return (manner){{colour_faded(INK_SOFT, 0.33F), 1, 4}, 0};
    case SKULK_STYLE_GROUP: return (manner){{colour_faded(INK_FAINT, 0.5F), 1.5F, 1.5F}, 0};
    case SKULK_STYLE_GOAL: return (manner){{INK_GREEN, 2, 6}, 0.14F};
    case SKULK_STYLE_ITEM:
    case SKULK_STYLE_THROWN: return (manner){{INK_TEXT, 1.5F, 0}, 0.1F};
    case SKULK_STYLE_EMITTER: return (manner){{INK_PINK, 1.5F, 0}, 0.1F};
    case SKULK_STYLE_INTEREST: return (manner){{INK_YELLOW, 1.5F, 0}, 0.1F};
    case SKULK_STYLE_LAST_KNOWN: return (manner){{INK_RED, 1.5F, 0}, 0.1F};
    case SKULK_STYLE_POST: return (manner){{INK_GREEN, 1.5F, 0}, 0.1F};
    default: return (manner){{INK_SOFT, 1.5F, 0}, 0.1F};
    }
}

static manner emphasised(manner plain) {
    plain.line.ink.a = (Uint8)SDL_min(plain.line.ink.a * 2, 255);
    plain.fill *= 1.3F;
    return plain;
}

/* ---- Signs ---- */

static void trace_polygon(point *corners, int count, point centre, float radius) {
    for (int i = 0; i < count; i++)
        corners[i] = point_towards(centre, 360 * (float)i / (float)count - 90, radius);
}

static void draw_item(painter *out, point at, float size, colour ink) {
    point corners[4];
    trace_polygon(corners, 4, at, size + 2);
    paint_convex(out, corners, 4, INK_VOID);
    trace_polygon(corners, 4, at, size);
    paint_convex(out, corners, 4, ink);
}

static void draw_emitter(painter *out, point at, float size, pen with) {
    paint_disc(out, at, size * 0.35F, with.ink);
    paint_arc(out, at, size, -45, 90, with);
    paint_arc(out, at, size, 135, 90, with);
}

static void draw_cross(painter *out, point at, float size, float turn, pen with) {
    paint_line(out, point_towards(at, turn, size), point_towards(at, turn, -size), with);
    paint_line(out, point_towards(at, turn + 90, size), point_towards(at, turn + 90, -size), with);
}

/* A triangle that fills from its middle as the score rises. */
static void draw_post(painter *out, point at, float size, float score, pen with) {
    point corners[3];
    trace_polygon(corners, 3, at, size);
    with.ink = colour_faded(with.ink, 0.45F + 0.55F * score);
    paint_outline(out, corners, 3, (pen){with.ink, 1, 0});
    trace_polygon(corners, 3, at, size * score);
    if (size * score > 1.5F) paint_convex(out, corners, 3, with.ink);
}

static void draw_sign(painter *out, const skulk_shape *shape, point at, float size, pen with) {
    float amount = fminf(fmaxf((float)shape->amount, 0), 1);
    with.dash = 0;
    switch (shape->style) {
    case SKULK_STYLE_ITEM: draw_item(out, at, size * 0.8F, with.ink); break;
    case SKULK_STYLE_THROWN:
        paint_disc(out, at, size * 0.5F, INK_VOID);
        at.y -= amount * size * 4;
        draw_item(out, at, size * (0.8F + 0.4F * amount), with.ink);
        break;
    case SKULK_STYLE_EMITTER: draw_emitter(out, at, size, with); break;
    case SKULK_STYLE_POINT: draw_cross(out, at, size * 0.8F, 0, with); break;
    case SKULK_STYLE_INTEREST:
        paint_ring(out, at, size, with);
        paint_disc(out, at, size * 0.35F, with.ink);
        break;
    case SKULK_STYLE_LAST_KNOWN:
        draw_cross(out, at, size * 0.7F, 45, with);
        paint_ring(out, at, size * 1.25F, (pen){with.ink, 1.2F, 3});
        break;
    case SKULK_STYLE_POST: draw_post(out, at, size, amount, with); break;
    default: paint_disc(out, at, size * 0.4F, with.ink); break;
    }
}

/* ---- Shapes ---- */

/* A sound shows its whole reach at once, while a ripple runs out to it. */
static void draw_ring(painter *out, const skulk_shape *shape, point at, float radius, pen with) {
    if (shape->style != SKULK_STYLE_SOUND) {
        paint_ring(out, at, radius, with);
        return;
    }
    float left = 1 - (float)shape->amount;
    paint_ring(out, at, radius, (pen){colour_faded(with.ink, 0.4F), 1, 0});
    paint_ring(out, at, radius * (1 - 0.9F * left * left * left), with);
}

static void draw_line(painter *out, const skulk_shape *shape, const point *points, pen with) {
    paint_polyline(out, points, shape->count, with);
    if (shape->style == SKULK_STYLE_PATH) paint_ring(out, points[shape->count - 1], 3, with);
}

static void draw_waypoints(painter *out, const point *points, int count, colour ink) {
    for (int i = 0; i < count; i++)
        if (rect_holds((rect){0, 0, out->width, out->height}, points[i]))
            paint_disc(out, points[i], 2.5F, ink);
}

/* The hub is part of the rim only if the fan does not go all the way round it. */
static void draw_fan(painter *out, const point *points, int count, manner how) {
    paint_fan(out, points, count, colour_faded(how.line.ink, how.fill * 255 / how.line.ink.a));
    if (count < 3 || how.line.width <= 0) return;
    if (point_distance(points[1], points[count - 1]) < 0.5F)
        paint_outline(out, points + 1, count - 2, how.line);
    else
        paint_outline(out, points, count, how.line);
}

static rect bounds_of(const point *points, int count) {
    rect box;
    SDL_EncloseFPoints(points, count, NULL, &box);
    return box;
}

static bool is_convex(const point *points, int count) {
    bool left = false, right = false;
    for (int i = 0; i < count; i++) {
        point a = points[i], b = points[(i + 1) % count], c = points[(i + 2) % count];
        float turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
        left |= turn < 0;
        right |= turn > 0;
    }
    return !(left && right);
}

static void draw_outline(painter *out, const point *points, int count, manner how) {
    if (how.fill > 0 && is_convex(points, count))
        paint_fan(out, points, count, colour_faded(how.line.ink, how.fill));
    paint_outline(out, points, count, how.line);
}

static void draw_label(painter *out, const skulk_shape *shape, const point *points, float size) {
    lettering style = {FONT_SMALL, manner_of(shape).line.ink};
    if (shape->style != SKULK_STYLE_SOUND) style.ink.a = 190;
    if (shape->style == SKULK_STYLE_GOAL) {
        point middle = rect_centre(bounds_of(points, shape->count));
        style = (lettering){FONT_STRONG, INK_GREEN};
        text_centred(out, (rect){middle.x - 100, middle.y, 200, 0}, style, shape->label);
    } else if (shape->style == SKULK_STYLE_GROUP) {
        rect box = bounds_of(points, shape->count);
        text_left(out, (rect){box.x + 6, box.y + 4, box.w - 12, 14}, style, shape->label);
    } else if (shape->style == SKULK_STYLE_ROUTE) {
        text_left(out, (rect){points[0].x + 6, points[0].y - 10, 160, 0}, style, shape->label);
    } else {
        text_left(out, (rect){points[0].x + size + 4, points[0].y, 160, 0}, style, shape->label);
    }
}

/* Everyone's footsteps, named and at full strength, would drown the sounds that matter. */
static bool is_loud(const skulk_shape *sound) {
    return sound->radius >= 10;
}

static bool wants_label(const overlay *shown, const skulk_shape *shape) {
    if (!shape->label || shape->style == SKULK_STYLE_THROWN) return false;
    if (shape->style == SKULK_STYLE_GOAL) return true;
    return shown->labelled && (shape->style != SKULK_STYLE_SOUND || is_loud(shape));
}

static void draw_shape(painter *out, const overlay *shown, const skulk_shape *shape,
                       const point *points) {
    manner how = manner_of(shape);
    if (shape->owner.id && shape->owner.id == shown->selected.id)
        how = emphasised(how);
    else if (shape->style == SKULK_STYLE_SOUND && shape->owner.id != shown->player.id &&
             !is_loud(shape))
        how.line.ink = colour_faded(how.line.ink, 0.3F);
    float zoom = (float)shown->eye->zoom, size = fminf(fmaxf(zoom * 0.26F, 4), 12);
    switch (shape->kind) {
    case SKULK_SHAPE_LINE: draw_line(out, shape, points, how.line); break;
    case SKULK_SHAPE_OUTLINE: draw_outline(out, points, shape->count, how); break;
    case SKULK_SHAPE_FAN: draw_fan(out, points, shape->count, how); break;
    case SKULK_SHAPE_RING: draw_ring(out, shape, points[0], shape->radius * zoom, how.line); break;
    case SKULK_SHAPE_MARKER: draw_sign(out, shape, points[0], size, how.line); break;
    }
    if (shape->style == SKULK_STYLE_ROUTE) draw_waypoints(out, points, shape->count, how.line.ink);
    if (wants_label(shown, shape)) draw_label(out, shape, points, size);
}

/* A group that is marked as the goal arrives twice. */
static bool is_also_goal(const skulk_drawing *drawing, const skulk_shape *group) {
    for (const skulk_shape *each = drawing->shapes; each < drawing->shapes + drawing->count; each++)
        if (each->style == SKULK_STYLE_GOAL && each->label && group->label &&
            strcmp(each->label, group->label) == 0)
            return true;
    return false;
}

static bool is_shown(const overlay *shown, const skulk_shape *shape, overlay_depth depth) {
    bool group = shape->style == SKULK_STYLE_GROUP;
    bool grounded = group || shape->style == SKULK_STYLE_ROUTE || shape->kind == SKULK_SHAPE_FAN;
    if (shape->count == 0 || depth != (grounded ? OVERLAY_GROUND : OVERLAY_ABOVE)) return false;
    if (shown->selected_only && shape->owner.id != shown->selected.id) return false;
    return !group || !is_also_goal(&shown->drawing, shape);
}

void overlay_draw(painter *out, const overlay *shown, overlay_depth depth) {
    const skulk_drawing *drawing = &shown->drawing;
    int longest = 1;
    for (int i = 0; i < drawing->count; i++)
        longest = SDL_max(longest, drawing->shapes[i].count);
    point *points = calloc((size_t)longest, sizeof *points);
    for (int i = 0; points && i < drawing->count; i++) {
        const skulk_shape *shape = &drawing->shapes[i];
        if (!is_shown(shown, shape, depth)) continue;
        for (int j = 0; j < shape->count; j++)
            points[j] = camera_to_window(shown->eye, drawing->points[shape->first + j]);
        draw_shape(out, shown, shape, points);
    }
    free(points);
}
