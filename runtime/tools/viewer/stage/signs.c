#include "tools/viewer/stage/signs.h"

#include "tools/viewer/stage/manners.h"
#include "tools/viewer/ui/palette.h"

void trace_polygon(point *corners, int count, point centre, float radius) {
    for (int i = 0; i < count; i++)
        corners[i] = point_towards(centre, 360 * (float)i / (float)count - 90, radius);
}

static void draw_item(painter *out, point at, float size, color ink) {
    point corners[4];
    trace_polygon(corners, 4, at, size + 2);
    paint_convex(out, corners, 4, INK_VOID);
    trace_polygon(corners, 4, at, size);
    paint_convex(out, corners, 4, ink);
}

void sign_draw_storey(painter *out, point at, bool above, color ink) {
    const float sizes[] = {8.5F, 5.5F};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        point corners[3];
        trace_polygon(corners, COUNT_OF(corners), at, above ? sizes[i] : -sizes[i]);
        paint_convex(out, corners, COUNT_OF(corners), i ? ink : INK_VOID);
    }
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

static void draw_post(painter *out, point at, float size, pen with) {
    point corners[4];
    trace_polygon(corners, 4, at, size);
    paint_outline(out, corners, 4, with);
}

/* A dot that grows with the score. The best has a ring, and one that was vetoed is a cross. */
static void draw_candidate(painter *out, const skulk_shape *post, point at, float size, pen with) {
    if (post->label) {
        draw_cross(out, at, size * 0.65F, 45, with);
        return;
    }
    float score = amount_of(post), radius = size * (0.45F + 0.65F * score);
    paint_disc(out, at, radius + 1, INK_VOID);
    paint_disc(out, at, radius, with.ink);
    if (score >= 1) paint_ring(out, at, radius + 4, (pen){INK_TEXT, 2, 0});
}

static void draw_weapon(painter *out, point at, float size, color ink) {
    point gun[] = {{at.x - size * 0.8F, at.y + size * 0.7F},
                   {at.x - size * 0.55F, at.y - size * 0.3F},
                   {at.x + size, at.y - size * 0.3F}};
    paint_polyline(out, gun, COUNT_OF(gun), (pen){INK_VOID, size * 0.5F + 2, 0});
    paint_polyline(out, gun, COUNT_OF(gun), (pen){ink, size * 0.5F, 0});
}

/* It has rays while it shines, and a cross once it is broken. */
static void draw_bulb(painter *out, const skulk_shape *bulb, point at, float size, pen with) {
    bool shines = amount_of(bulb) > 0;
    paint_disc(out, at, size * 0.6F + 1, INK_VOID);
    paint_ring(out, at, size * 0.6F, with);
    if (shines) paint_disc(out, at, size * 0.6F, with.ink);
    for (int turn = 0; shines && turn < 360; turn += 45)
        paint_line(out, point_towards(at, (float)turn, size),
                   point_towards(at, (float)turn, size * 1.4F), with);
    if (bulb->style == SKULK_STYLE_BROKEN_BULB) draw_cross(out, at, size, 45, with);
}

/* A padlock, on a dark ground so that it shows on a door of any colour. It is open to one whom it
 * lets by. */
static void draw_lock(painter *out, point at, float size, bool shut, color ink) {
    size = SDL_max(size * 0.7F, 4);
    point hinge = {at.x + (shut ? 0 : size * 0.8F), at.y - size * 0.35F};
    paint_disc(out, at, size * 1.9F, INK_VOID);
    paint_arc(out, hinge, size * 0.65F, 160, 220, (pen){ink, size * 0.35F, 0});
    paint_box(out, (rect){at.x - size, at.y - size * 0.2F, 2 * size, 1.35F * size}, ink);
}

void sign_draw(painter *out, const skulk_shape *marker, point at, float size, pen with) {
    float amount = amount_of(marker);
    with.dash = 0;
    switch (marker->style) {
    case SKULK_STYLE_ITEM: draw_item(out, at, size * 0.8F, with.ink); break;
    case SKULK_STYLE_THROWN:
        paint_disc(out, at, size * 0.5F, INK_VOID);
        at.y -= amount * size * 4;
        draw_item(out, at, size * (0.8F + 0.4F * amount), with.ink);
        break;
    case SKULK_STYLE_EMITTER: draw_emitter(out, at, size, with); break;
    case SKULK_STYLE_BULB:
    case SKULK_STYLE_BROKEN_BULB: draw_bulb(out, marker, at, size, with); break;
    case SKULK_STYLE_POINT: draw_cross(out, at, size * 0.8F, 0, with); break;
    case SKULK_STYLE_INTEREST:
        paint_ring(out, at, size, with);
        paint_disc(out, at, size * 0.35F, with.ink);
        break;
    case SKULK_STYLE_LAST_KNOWN:
        paint_disc(out, at, size * 1.5F, color_faded(INK_VOID, 0.6F));
        draw_cross(out, at, size * 0.85F, 45, with);
        paint_ring(out, at, size * 1.5F, (pen){with.ink, 1.5F, 3});
        break;
    case SKULK_STYLE_POST: draw_post(out, at, size * 1.5F, with); break;
    case SKULK_STYLE_CANDIDATE: draw_candidate(out, marker, at, size, with); break;
    case SKULK_STYLE_WEAPON: draw_weapon(out, at, size, with.ink); break;
    case SKULK_STYLE_LOCK: draw_lock(out, at, size, amount > 0, with.ink); break;
    case SKULK_STYLE_ROLE:
    case SKULK_STYLE_SPEECH: break;
    default: paint_disc(out, at, size * 0.4F, with.ink); break;
    }
}
