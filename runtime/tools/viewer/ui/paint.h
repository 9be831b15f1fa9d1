/* Antialiased shapes, on a graphics card or in memory, with the same look.
 *
 * Lengths are in points, which `scale` turns into pixels. Every shape becomes triangles whose
 * outermost pixel fades to nothing. */
#ifndef SKULK_VIEWER_UI_PAINT_H
#define SKULK_VIEWER_UI_PAINT_H

#include <SDL.h>
#include <stdbool.h>

#define COUNT_OF(fixed_array) ((int)SDL_arraysize(fixed_array))

typedef SDL_FPoint point;
typedef SDL_FRect rect;
typedef SDL_Color color;

typedef struct painter {
    SDL_Renderer *renderer; /* where to draw; or, if this is NULL... */
    SDL_Surface *surface;   /* ...here, in SDL_PIXELFORMAT_RGB888 */
    struct fonts *fonts;
    SDL_Texture *stripes; /* the renderer's, which frees it; made on first use */
    float scale;
    float width, height;
    bool muted; /* draws nothing, so that a layout can be run just to measure it */
} painter;

/* The point `distance` from `from` in a direction given in degrees. */
point point_towards(point from, float degrees, float distance);
float point_bearing(point from, point to);
float point_distance(point a, point b);

/* A negative margin grows it. */
rect rect_inset(rect area, float margin);
rect rect_around(const point *points, int count);
point rect_centre(rect area);
bool rect_holds(rect area, point at);
bool rects_overlap(rect a, rect b);

color color_faded(color ink, float opacity);
color color_mixed(color from, color to, float share);

/* Confines drawing to an area. NULL lifts that. */
void paint_clip(painter *out, const rect *area);

/* Its edges move to the nearest pixel boundaries, so boxes stay crisp and tile without seams. */
void paint_box(painter *out, rect area, color ink);
void paint_round_box(painter *out, rect area, float radius, color ink);

/* The corners go clockwise. */
void paint_convex(painter *out, const point *corners, int count, color ink);
void paint_disc(painter *out, point centre, float radius, color ink);

/* Triangles that share the first point. The rim is hard: stroke it to smooth it. */
void paint_fan(painter *out, const point *points, int count, color ink);

/* Every other one of the level bands, 3 points high, that are counted from a height. */
typedef struct stripes {
    float origin;
    bool odd;
} stripes;

/* Only where a fan lies on them. The even and the odd together cover it exactly. */
void paint_striped_fan(painter *out, const point *points, int count, color ink, stripes which);

/* Any polygon, however it bends. The rim is hard. */
void paint_polygon(painter *out, const point *corners, int count, color ink);

typedef struct pen {
    color ink;
    float width;
    float dash; /* the length of a dash and of a gap; 0 for a solid line */
} pen;

void paint_line(painter *out, point from, point to, pen with);
void paint_arrow(painter *out, point from, point to, pen with);
void paint_polyline(painter *out, const point *points, int count, pen with);
void paint_outline(painter *out, const point *points, int count, pen with);
void paint_arc(painter *out, point centre, float radius, float from, float degrees, pen with);
void paint_ring(painter *out, point centre, float radius, pen with);

#endif
