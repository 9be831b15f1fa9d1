#include "tools/viewer/ui/raster.h"

#include <math.h>
#include <stdbool.h>

enum { RED_AND_BLUE = 0xff00ff, GREEN = 0x00ff00, ROUNDING = 0x808080, BLOCK = 8 };

static Uint32 packed(SDL_Color ink) {
    return (Uint32)ink.r << 16 | (Uint32)ink.g << 8 | ink.b;
}

static Uint32 *row_of(SDL_Surface *surface, int y) {
    return (Uint32 *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
}

/* Red and blue lie far enough apart to share one multiplication. */
static Uint32 blended(Uint32 under, Uint32 ink, Uint32 alpha) {
    Uint32 over = alpha + (alpha >> 7), rest = 256 - over;
    Uint32 outer = (ink & RED_AND_BLUE) * over + (under & RED_AND_BLUE) * rest;
    Uint32 middle = (ink & GREEN) * over + (under & GREEN) * rest;
    return ((outer + (ROUNDING & RED_AND_BLUE)) >> 8 & RED_AND_BLUE) |
           ((middle + (ROUNDING & GREEN)) >> 8 & GREEN);
}

static void blend_span(Uint32 *pixels, int count, Uint32 ink, Uint32 alpha) {
    /* Compilers vectorise a loop of fixed length even at -O2. */
    for (; count >= BLOCK; count -= BLOCK, pixels += BLOCK)
        for (int i = 0; i < BLOCK; i++)
            pixels[i] = blended(pixels[i], ink, alpha);
    for (int i = 0; i < count; i++)
        pixels[i] = blended(pixels[i], ink, alpha);
}

static void fill_span(Uint32 *pixels, int count, Uint32 ink) {
    for (int i = 0; i < count; i++)
        pixels[i] = ink;
}

void raster_box(SDL_Surface *surface, SDL_Rect box, SDL_Color ink) {
    SDL_Rect shown;
    if (!SDL_IntersectRect(&box, &surface->clip_rect, &shown)) return;
    /* SDL's own way takes long to start, and a crowd or a distant map is thousands of specks. */
    if (ink.a == SDL_ALPHA_OPAQUE && shown.w < BLOCK) {
        for (int y = shown.y; y < shown.y + shown.h; y++)
            fill_span(row_of(surface, y) + shown.x, shown.w, packed(ink));
        return;
    }
    if (ink.a == SDL_ALPHA_OPAQUE) {
        SDL_FillRect(surface, &shown, packed(ink));
        return;
    }
    for (int y = shown.y; y < shown.y + shown.h; y++)
        blend_span(row_of(surface, y) + shown.x, shown.w, packed(ink), ink.a);
}

/* The first pixel whose centre is at or past `edge`, held within a range. NaN gives its start. */
static int first_pixel(float edge, int start, int length) {
    float centre = edge - 0.5F;
    if (!(centre > (float)start)) return start;
    if (centre >= (float)(start + length)) return start + length;
    int whole = (int)centre;
    return whole + ((float)whole < centre);
}

static float edge_at(SDL_FPoint top, SDL_FPoint bottom, float y) {
    return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
}

static void order(SDL_FPoint *upper, SDL_FPoint *lower) {
    if (upper->y <= lower->y) return;
    SDL_FPoint swapped = *upper;
    *upper = *lower;
    *lower = swapped;
}

/* How much opacity grows with each pixel to the right, and down. False if there is no area. */
static bool opacity_slope(const SDL_Vertex *a, const SDL_Vertex *b, const SDL_Vertex *c,
                          SDL_FPoint *slope) {
    SDL_FPoint ab = {b->position.x - a->position.x, b->position.y - a->position.y};
    SDL_FPoint ac = {c->position.x - a->position.x, c->position.y - a->position.y};
    float area = ab.x * ac.y - ab.y * ac.x;
    if (!(fabsf(area) > 1e-6F)) return false;
    float to_b = (float)(b->color.a - a->color.a), to_c = (float)(c->color.a - a->color.a);
    *slope = (SDL_FPoint){(to_b * ac.y - to_c * ab.y) / area, (to_c * ab.x - to_b * ac.x) / area};
    return true;
}

static bool is_to_one_side(SDL_Rect clip, float a, float b, float c) {
    float left = (float)clip.x, right = (float)(clip.x + clip.w);
    return (a < left && b < left && c < left) || (a > right && b > right && c > right);
}

void raster_triangle(SDL_Surface *surface, const SDL_Vertex *a, const SDL_Vertex *b,
                     const SDL_Vertex *c, row_mask rows) {
    SDL_FPoint slope, top = a->position, middle = b->position, bottom = c->position;
    if (is_to_one_side(surface->clip_rect, top.x, middle.x, bottom.x) ||
        !opacity_slope(a, b, c, &slope))
        return;
    order(&top, &middle);
    order(&middle, &bottom);
    order(&top, &middle);

    SDL_Rect clip = surface->clip_rect;
    Uint32 ink = packed(a->color);
    bool even = a->color.a == b->color.a && a->color.a == c->color.a;
    int end_row = first_pixel(bottom.y, clip.y, clip.h);
    for (int row = first_pixel(top.y, clip.y, clip.h); row < end_row; row++) {
        if (rows.height && (row - rows.first) / rows.height % 2) continue;
        float y = (float)row + 0.5F;
        float bent = y < middle.y ? edge_at(top, middle, y) : edge_at(middle, bottom, y);
        int one = first_pixel(edge_at(top, bottom, y), clip.x, clip.w);
        int other = first_pixel(bent, clip.x, clip.w);
        int start = SDL_min(one, other), end = SDL_max(one, other);
        Uint32 *pixels = row_of(surface, row);
        if (even) {
            blend_span(pixels + start, end - start, ink, a->color.a);
            continue;
        }
        float level = (float)a->color.a + (y - a->position.y) * slope.y;
        for (int x = start; x < end; x++) {
            float alpha = level + ((float)x + 0.5F - a->position.x) * slope.x;
            if (alpha > 0) pixels[x] = blended(pixels[x], ink, (Uint32)SDL_min(alpha, 255));
        }
    }
}
