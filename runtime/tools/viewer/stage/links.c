#include "tools/viewer/stage/links.h"

#include <math.h>

#include "tools/viewer/ui/palette.h"

enum { MOST_BARS = 40 };

/* A rectangle round the link. */
typedef struct strip {
    painter *out;
    point start;
    float bearing, length, half_width;
} strip;

/* `along` is from 0 to 1, and `across` from -1 to 1. */
static point within(const strip *shape, float along, float across) {
    point middle = point_towards(shape->start, shape->bearing, along * shape->length);
    return point_towards(middle, shape->bearing + 90, across * shape->half_width);
}

/* One that goes straight up has no length of its own, and is drawn up the window. */
static strip strip_of(painter *out, const link_picture *link, float metres_wide) {
    float half = fmaxf((float)link->zoom * metres_wide / 2, 3.5F),
          gap = point_distance(link->from, link->to);
    float bearing = gap > 0.5F ? point_bearing(link->from, link->to) : -90,
          length = fmaxf(gap, 4 * half);
    return (strip){out, point_towards(link->from, bearing, (gap - length) / 2), bearing, length,
                   half};
}

static void fill(const strip *shape, float from, float to, color ink) {
    point corners[] = {within(shape, from, -1), within(shape, to, -1), within(shape, to, 1),
                       within(shape, from, 1)};
    paint_convex(shape->out, corners, COUNT_OF(corners), ink);
}

static void draw_rails(const strip *shape, pen with) {
    paint_line(shape->out, within(shape, 0, -1), within(shape, 1, -1), with);
    paint_line(shape->out, within(shape, 0, 1), within(shape, 1, 1), with);
}

static float bars_in(const strip *shape, float spacing) {
    return fminf(fmaxf(roundf(shape->length / fmaxf(spacing, 4)), 3), MOST_BARS);
}

/* Treads that grow lighter toward the top. */
static void draw_stairs(strip shape, bool rises, pen with) {
    float treads = bars_in(&shape, shape.half_width * 0.7F);
    fill(&shape, 0, 1, color_faded(INK_VOID, 0.8F));
    for (int i = 0; i < (int)treads; i++) {
        float share = ((float)i + 0.5F) / treads, height = rises ? share : 1 - share;
        fill(&shape, share - 0.38F / treads, share + 0.38F / treads,
             color_faded(with.ink, 0.16F + 0.55F * height));
    }
    with.width = 1;
    draw_rails(&shape, with);
}

static void draw_ladder(strip shape, pen with) {
    float rungs = bars_in(&shape, shape.half_width);
    fill(&shape, 0, 1, color_faded(INK_VOID, 0.8F));
    draw_rails(&shape, with);
    for (int i = 0; i < (int)rungs; i++) {
        float share = ((float)i + 0.5F) / rungs;
        paint_line(shape.out, within(&shape, share, -1), within(&shape, share, 1), with);
    }
}

/* A dashed duct, with a round grille at each end. */
static void draw_crawl(strip shape, const link_picture *link, pen with) {
    draw_rails(&shape, (pen){with.ink, 1.2F, 3});
    const point ends[] = {link->from, link->to};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        float radius = shape.half_width * 1.5F;
        paint_disc(shape.out, ends[i], radius, INK_VOID);
        paint_ring(shape.out, ends[i], radius, with);
        for (int turn = 0; turn < 180; turn += 60)
            paint_line(shape.out, point_towards(ends[i], (float)turn, radius),
                       point_towards(ends[i], (float)turn, -radius), (pen){with.ink, 1, 0});
    }
}

/* An arrow from a bar; or with a head at each end, if it goes both ways. */
static void draw_hop(strip shape, bool one_way, pen with) {
    point middle = within(&shape, 0.5F, 0);
    paint_arrow(shape.out, one_way ? shape.start : middle, within(&shape, 1, 0), with);
    if (one_way)
        paint_line(shape.out, within(&shape, 0, -1), within(&shape, 0, 1), with);
    else
        paint_arrow(shape.out, middle, shape.start, with);
}

void link_draw(painter *out, link_picture link, pen with) {
    switch (link.form) {
    case SKULK_LINK_STAIRS: draw_stairs(strip_of(out, &link, 1.2F), link.rise > 0, with); break;
    case SKULK_LINK_LADDER: draw_ladder(strip_of(out, &link, 0.6F), with); break;
    case SKULK_LINK_CRAWL: draw_crawl(strip_of(out, &link, 0.45F), &link, with); break;
    case SKULK_LINK_HOP: draw_hop(strip_of(out, &link, 0.4F), link.one_way, with); return;
    }
    if (link.one_way) draw_hop(strip_of(out, &link, 0.4F), true, (pen){INK_TEXT, 1.5F, 0});
}

const char *link_direction(double rise) {
    const double least = 0.5;
    return rise > least ? " up" : rise < -least ? " down" : "";
}
