/* Blends triangles and boxes into an SDL_PIXELFORMAT_RGB888 surface, within its clip rectangle.
 *
 * SDL's software renderer is no use for this: it rounds vertices to whole pixels, which ruins a
 * feathered edge, and it pays for a triangle's bounding box, while a sight shape is all slivers. */
#ifndef SKULK_VIEWER_UI_RASTER_H
#define SKULK_VIEWER_UI_RASTER_H

#include <SDL.h>

void raster_box(SDL_Surface *surface, SDL_Rect box, SDL_Color ink);

/* Of every 2 * `height` rows, counting from the row `first`, the first `height`. That row is not
 * below the top. With a height of 0, all rows. */
typedef struct row_mask {
    int first, height;
} row_mask;

/* Covers the pixels whose centres are inside, so triangles that share an edge never overlap. The
 * colour is that of `a`; only opacity is interpolated. */
void raster_triangle(SDL_Surface *surface, const SDL_Vertex *a, const SDL_Vertex *b,
                     const SDL_Vertex *c, row_mask rows);

#endif
