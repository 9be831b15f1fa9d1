#include "tools/viewer/ui/paint.h"

#include <math.h>

#include "tools/viewer/ui/raster.h"

enum { MOST_ARC_STEPS = 160, CORNER_STEPS = 6 };

static const float RADIANS_PER_DEGREE = (float)M_PI / 180;

point point_towards(point from, float degrees, float distance) {
    float angle = degrees * RADIANS_PER_DEGREE;
    return (point){from.x + cosf(angle) * distance, from.y + sinf(angle) * distance};
}

float point_bearing(point from, point to) {
    return atan2f(to.y - from.y, to.x - from.x) / RADIANS_PER_DEGREE;
}

float point_distance(point a, point b) {
    return sqrtf((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

rect rect_inset(rect area, float margin) {
    return (rect){area.x + margin, area.y + margin, area.w - 2 * margin, area.h - 2 * margin};
}

rect rect_around(const point *points, int count) {
    point min = points[0], max = points[0];
    for (int i = 1; i < count; i++) {
        min = (point){fminf(min.x, points[i].x), fminf(min.y, points[i].y)};
        max = (point){fmaxf(max.x, points[i].x), fmaxf(max.y, points[i].y)};
    }
    return (rect){min.x, min.y, max.x - min.x, max.y - min.y};
}

point rect_centre(rect area) {
    return (point){area.x + area.w / 2, area.y + area.h / 2};
}

bool rect_holds(rect area, point at) {
    return at.x >= area.x && at.x < area.x + area.w && at.y >= area.y && at.y < area.y + area.h;
}

bool rects_overlap(rect a, rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static Uint8 channel_between(Uint8 from, Uint8 to, float share) {
    return (Uint8)lrintf((float)from + (float)(to - from) * fminf(fmaxf(share, 0), 1));
}

color color_faded(color ink, float opacity) {
    ink.a = channel_between(0, ink.a, opacity);
    return ink;
}

color color_mixed(color from, color to, float share) {
    return (color){channel_between(from.r, to.r, share), channel_between(from.g, to.g, share),
                   channel_between(from.b, to.b, share), channel_between(from.a, to.a, share)};
}

/* ---- Boxes ---- */

static int nearest_pixel(const painter *out, float length) {
    return (int)floorf(length * out->scale + 0.5F);
}

static SDL_Rect in_pixels(const painter *out, rect area) {
    int x = nearest_pixel(out, area.x), y = nearest_pixel(out, area.y);
    return (SDL_Rect){x, y, nearest_pixel(out, area.x + area.w) - x,
                      nearest_pixel(out, area.y + area.h) - y};
}

void paint_clip(painter *out, const rect *area) {
    SDL_Rect pixels = in_pixels(out, area ? *area : (rect){0, 0, out->width, out->height});
    if (out->renderer)
        SDL_RenderSetClipRect(out->renderer, &pixels);
    else
        SDL_SetClipRect(out->surface, &pixels);
}

/* The vertices are in pixels, and differ in nothing but place and opacity. */
static void triangles(painter *out, const SDL_Vertex *vertices, int vertex_count,
                      const int *indices, int index_count) {
    if (out->muted) return;
    if (out->renderer) {
        SDL_RenderGeometry(out->renderer, NULL, vertices, vertex_count, indices, index_count);
        return;
    }
    for (int i = 0; i < index_count; i += 3)
        raster_triangle(out->surface, &vertices[indices[i]], &vertices[indices[i + 1]],
                        &vertices[indices[i + 2]], (row_mask){0, 0});
}

void paint_box(painter *out, rect area, color ink) {
    SDL_Rect box = in_pixels(out, area);
    if (out->muted || box.w <= 0 || box.h <= 0) return;
    if (!out->renderer) {
        raster_box(out->surface, box, ink);
        return;
    }
    /* SDL joins consecutive geometry into one draw call whatever its colours, but not rects. */
    float left = (float)box.x, right = (float)(box.x + box.w);
    float top = (float)box.y, bottom = (float)(box.y + box.h);
    SDL_Vertex corners[] = {{.position = {left, top}, .color = ink},
                            {.position = {right, top}, .color = ink},
                            {.position = {right, bottom}, .color = ink},
                            {.position = {left, bottom}, .color = ink}};
    triangles(out, corners, 4, (const int[]){0, 1, 2, 0, 2, 3}, 6);
}

/* ---- Filled shapes ---- */

/* The vertex that lies `pixels` along `direction` from a point. */
static SDL_Vertex vertex_beside(const painter *out, point at, point direction, float pixels,
                                color ink) {
    point place = {at.x * out->scale + direction.x * pixels,
                   at.y * out->scale + direction.y * pixels};
    return (SDL_Vertex){.position = place, .color = ink};
}

/* Points out of a clockwise shape. Zero if the edge has no length. */
static point edge_normal(point from, point to) {
    float length = point_distance(from, to);
    if (length < 1e-4F) return (point){0, 0};
    return (point){(to.y - from.y) / length, (from.x - to.x) / length};
}

/* The offset of a corner that moves both of its edges outwards by one. */
static point mitre(point normal, point other) {
    float share = 1 / fmaxf(1 + normal.x * other.x + normal.y * other.y, 0.25F);
    return (point){(normal.x + other.x) * share, (normal.y + other.y) * share};
}

static point corner_mitre(const point *corners, int count, int index) {
    point before = corners[(index + count - 1) % count], after = corners[(index + 1) % count];
    return mitre(edge_normal(before, corners[index]), edge_normal(corners[index], after));
}

void paint_convex(painter *out, const point *corners, int count, color ink) {
    enum { HUB, INNER, OUTER, NEXT_INNER, NEXT_OUTER, VERTICES };
    static const int slice[] = {HUB,        INNER, NEXT_INNER, INNER,     OUTER,
                                NEXT_OUTER, INNER, NEXT_OUTER, NEXT_INNER};
    color clear = color_faded(ink, 0);
    SDL_Vertex vertices[VERTICES];
    for (int i = 0; i <= count; i++) {
        point outwards = corner_mitre(corners, count, i % count);
        vertices[NEXT_INNER] = vertex_beside(out, corners[i % count], outwards, -0.5F, ink);
        vertices[NEXT_OUTER] = vertex_beside(out, corners[i % count], outwards, 0.5F, clear);
        if (i == 0)
            vertices[HUB] = vertices[NEXT_INNER];
        else
            triangles(out, vertices, VERTICES, slice, COUNT_OF(slice));
        vertices[INNER] = vertices[NEXT_INNER];
        vertices[OUTER] = vertices[NEXT_OUTER];
    }
}

/* Enough steps to keep within about a tenth of a pixel of the true arc. */
static int arc_steps(const painter *out, float radius, float degrees) {
    float steps = 7 * sqrtf(fmaxf(radius * out->scale, 1)) * fabsf(degrees) / 360;
    return (int)fminf(steps + 2, MOST_ARC_STEPS);
}

static void trace_arc(point *points, int steps, point centre, float radius, float from,
                      float degrees) {
    for (int i = 0; i <= steps; i++)
        points[i] = point_towards(centre, from + degrees * (float)i / (float)steps, radius);
}

void paint_disc(painter *out, point centre, float radius, color ink) {
    point rim[MOST_ARC_STEPS + 1];
    int steps = arc_steps(out, radius, 360);
    trace_arc(rim, steps, centre, radius, 0, 360);
    paint_convex(out, rim, steps, ink);
}

void paint_round_box(painter *out, rect area, float radius, color ink) {
    SDL_Rect box = in_pixels(out, area);
    if (box.w <= 0 || box.h <= 0) return;
    area = (rect){(float)box.x / out->scale, (float)box.y / out->scale, (float)box.w / out->scale,
                  (float)box.h / out->scale};
    radius = fminf(radius, fminf(area.w, area.h) * 0.49F);
    rect core = rect_inset(area, radius);
    point centres[] = {{core.x + core.w, core.y + core.h},
                       {core.x, core.y + core.h},
                       {core.x, core.y},
                       {core.x + core.w, core.y}};
    point rim[4 * (CORNER_STEPS + 1)], *corner = rim;
    for (int i = 0; i < 4; i++, corner += CORNER_STEPS + 1)
        trace_arc(corner, CORNER_STEPS, centres[i], radius, 90 * (float)i, 90);
    paint_convex(out, rim, COUNT_OF(rim), ink);
}

void paint_fan(painter *out, const point *points, int count, color ink) {
    const point nowhere = {0, 0};
    for (int i = 2; i < count; i++) {
        SDL_Vertex corners[] = {vertex_beside(out, points[0], nowhere, 0, ink),
                                vertex_beside(out, points[i - 1], nowhere, 0, ink),
                                vertex_beside(out, points[i], nowhere, 0, ink)};
        triangles(out, corners, 3, (const int[]){0, 1, 2}, 3);
    }
}

/* ---- Stripes ---- */

enum { STRIPE_TEXELS = 4096 }; /* one for each band, filled or not */

static SDL_Texture *stripe_texture(painter *out) {
    if (out->stripes) return out->stripes;
    Uint32 texels[STRIPE_TEXELS];
    for (int i = 0; i < STRIPE_TEXELS; i++)
        texels[i] = i % 2 ? 0 : SDL_MAX_UINT32;
    out->stripes = SDL_CreateTexture(out->renderer, SDL_PIXELFORMAT_ARGB8888,
                                     SDL_TEXTUREACCESS_STATIC, 1, STRIPE_TEXELS);
    SDL_UpdateTexture(out->stripes, NULL, texels, sizeof *texels);
    SDL_SetTextureBlendMode(out->stripes, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(out->stripes, SDL_ScaleModeNearest);
    return out->stripes;
}

/* Keeps the part of a convex shape that is on one `side` of a row: 1 for below, or -1. */
static int keep_side(const point *corners, int count, float y, float side, point *kept) {
    int made = 0;
    for (int i = 0; i < count; i++) {
        point a = corners[i], b = corners[(i + 1) % count];
        bool inside = (a.y - y) * side >= 0;
        if (inside) kept[made++] = a;
        if (inside != ((b.y - y) * side >= 0))
            kept[made++] = (point){a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), y};
    }
    return made;
}

/* SDL does not repeat a texture, so the triangle is cut to the window's rows. */
static void texture_with_stripes(painter *out, const SDL_Vertex triangle[3], row_mask rows) {
    enum { MOST = 6 };
    point whole[] = {triangle[0].position, triangle[1].position, triangle[2].position};
    point below[MOST], within[MOST];
    int count = keep_side(whole, COUNT_OF(whole), 0, 1, below);
    count = keep_side(below, count, out->height * out->scale, -1, within);
    if (count < 3) return;
    SDL_Vertex vertices[MOST];
    for (int i = 0; i < count; i++) {
        float texel = (within[i].y - (float)rows.first) / (float)rows.height;
        vertices[i] = (SDL_Vertex){within[i], triangle->color, {0.5F, texel / STRIPE_TEXELS}};
    }
    SDL_RenderGeometry(out->renderer, stripe_texture(out), vertices, count,
                       (const int[]){0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5}, 3 * (count - 2));
}

void paint_striped_fan(painter *out, const point *points, int count, color ink, stripes which) {
    const point nowhere = {0, 0};
    int height = SDL_max(nearest_pixel(out, 3), 2);
    int offset = (int)fmodf(roundf(which.origin * out->scale), 2 * (float)height);
    row_mask rows = {offset - (2 + which.odd) * height, height};
    for (int i = 2; i < count && !out->muted; i++) {
        SDL_Vertex corners[] = {vertex_beside(out, points[0], nowhere, 0, ink),
                                vertex_beside(out, points[i - 1], nowhere, 0, ink),
                                vertex_beside(out, points[i], nowhere, 0, ink)};
        if (out->renderer)
            texture_with_stripes(out, corners, rows);
        else
            raster_triangle(out->surface, &corners[0], &corners[1], &corners[2], rows);
    }
}

/* ---- Polygons ---- */

/* The first place to the right of `after` where the outline crosses a row, or infinity. `odd` says
 * whether it does so an odd number of times there. */
static float next_crossing(const point *corners, int count, float y, float after, bool *odd) {
    float first = INFINITY;
    for (int i = 0; i < count; i++) {
        point a = corners[i], b = corners[(i + 1) % count];
        if ((a.y <= y) == (b.y <= y)) continue;
        float x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        if (x <= after || x > first) continue;
        *odd = x < first || !*odd;
        first = x;
    }
    return first;
}

static void fill_row(painter *out, const point *corners, int count, int row, color ink) {
    float top = (float)row / out->scale, height = 1 / out->scale, left = -INFINITY;
    for (bool inside = false, odd = false; left < out->width; inside ^= odd) {
        float right =
            fminf(next_crossing(corners, count, top + height / 2, left, &odd), out->width);
        if (inside)
            paint_box(out, (rect){fmaxf(left, 0), top, right - fmaxf(left, 0), height}, ink);
        left = right;
    }
}

void paint_polygon(painter *out, const point *corners, int count, color ink) {
    rect box = rect_around(corners, count);
    int end = nearest_pixel(out, fminf(box.y + box.h, out->height));
    for (int row = nearest_pixel(out, fmaxf(box.y, 0)); row < end; row++)
        fill_row(out, corners, count, row, ink);
}

/* ---- Lines ---- */

/* A solid core between two fading fringes. Each end is cut along its own direction. */
static void ribbon(painter *out, const point ends[2], const point across[2], pen with) {
    static const int strips[] = {0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 1, 2, 6, 1, 6, 5};
    float pixels = with.width * out->scale, core = fmaxf(pixels - 1, 0) / 2;
    color ink = color_faded(with.ink, pixels), clear = color_faded(ink, 0);
    SDL_Vertex vertices[8], *next = vertices;
    for (int end = 0; end < 2; end++) {
        *next++ = vertex_beside(out, ends[end], across[end], -core - 1, clear);
        *next++ = vertex_beside(out, ends[end], across[end], -core, ink);
        *next++ = vertex_beside(out, ends[end], across[end], core, ink);
        *next++ = vertex_beside(out, ends[end], across[end], core + 1, clear);
    }
    triangles(out, vertices, COUNT_OF(vertices), strips, core > 0 ? 18 : 12);
}

/* Narrows `span`, a stretch of a line, to where one of its coordinates is from 0 to `limit`. */
static void keep_within(float span[2], float start, float slope, float limit) {
    if (fabsf(slope) < 1e-6F) return;
    float enter = -start / slope, leave = (limit - start) / slope;
    span[0] = fmaxf(span[0], fminf(enter, leave));
    span[1] = fminf(span[1], fmaxf(enter, leave));
}

/* Only the dashes in the window are visited: a route can be a million pixels long. */
static void dashes(painter *out, point from, point to, pen with) {
    point normal = edge_normal(from, to), along = {-normal.y, normal.x};
    float length = point_distance(from, to), span[] = {0, length}, period = 2 * with.dash;
    keep_within(span, from.x, along.x, out->width);
    keep_within(span, from.y, along.y, out->height);
    if (span[0] >= span[1]) return;
    for (int i = (int)(span[0] / period); (float)i * period < span[1]; i++) {
        float start = (float)i * period, stop = fminf(start + with.dash, length);
        point ends[] = {{from.x + along.x * start, from.y + along.y * start},
                        {from.x + along.x * stop, from.y + along.y * stop}};
        ribbon(out, ends, (point[]){normal, normal}, with);
    }
}

/* A gentle bend is mitred. A sharp one would grow a spike, so its lines end square. */
static point joint(point normal, point other) {
    return normal.x * other.x + normal.y * other.y > -0.2F ? mitre(normal, other) : normal;
}

static bool in_window(const painter *out, point a, point b, float margin) {
    return fmaxf(a.x, b.x) > -margin && fminf(a.x, b.x) < out->width + margin &&
           fmaxf(a.y, b.y) > -margin && fminf(a.y, b.y) < out->height + margin;
}

static void stroke(painter *out, const point *points, int count, bool closed, pen with) {
    for (int i = 0; i < (closed ? count : count - 1); i++) {
        point ends[] = {points[i], points[(i + 1) % count]};
        if (!in_window(out, ends[0], ends[1], with.width + 1)) continue;
        if (with.dash > 0) {
            dashes(out, ends[0], ends[1], with);
            continue;
        }
        point normal = edge_normal(ends[0], ends[1]), across[] = {normal, normal};
        if (closed || i > 0)
            across[0] = joint(normal, edge_normal(points[(i + count - 1) % count], ends[0]));
        if (closed || i + 2 < count)
            across[1] = joint(normal, edge_normal(ends[1], points[(i + 2) % count]));
        ribbon(out, ends, across, with);
    }
}

void paint_line(painter *out, point from, point to, pen with) {
    stroke(out, (point[]){from, to}, 2, false, with);
}

void paint_polyline(painter *out, const point *points, int count, pen with) {
    stroke(out, points, count, false, with);
}

void paint_outline(painter *out, const point *points, int count, pen with) {
    stroke(out, points, count, true, with);
}

void paint_arc(painter *out, point centre, float radius, float from, float degrees, pen with) {
    point rim[MOST_ARC_STEPS + 1];
    int steps = arc_steps(out, radius, degrees);
    trace_arc(rim, steps, centre, radius, from, degrees);
    bool whole = degrees >= 360;
    stroke(out, rim, whole ? steps : steps + 1, whole, with);
}

void paint_ring(painter *out, point centre, float radius, pen with) {
    if (with.dash <= 0) {
        paint_arc(out, centre, radius, 0, 360, with);
        return;
    }
    int count = (int)fminf(fmaxf(radius * (float)M_PI / with.dash, 4), MOST_ARC_STEPS);
    float period = 360 / (float)count;
    with.dash = 0;
    for (int i = 0; i < count; i++)
        paint_arc(out, centre, radius, period * (float)i, period / 2, with);
}

void paint_arrow(painter *out, point from, point to, pen with) {
    float bearing = point_bearing(from, to), head = fmaxf(3.5F * with.width, 6);
    point neck = point_towards(to, bearing, -head);
    point corners[] = {to, point_towards(neck, bearing + 90, head / 2),
                       point_towards(neck, bearing - 90, head / 2)};
    if (point_distance(from, to) > head) paint_line(out, from, neck, with);
    paint_convex(out, corners, COUNT_OF(corners), with.ink);
}
