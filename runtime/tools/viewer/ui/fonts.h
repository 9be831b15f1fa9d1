/* The system's fonts, and a sheet of the glyphs drawn from them so far. */
#ifndef SKULK_VIEWER_UI_FONTS_H
#define SKULK_VIEWER_UI_FONTS_H

#include "tools/viewer/ui/paint.h"

typedef enum font {
    FONT_SMALL,
    FONT_HEADING,
    FONT_BODY,
    FONT_STRONG,
    FONT_CODE,
    FONT_CODE_STRONG,
    FONT_TITLE,
    FONT_BANNER,
    FONT_COUNT
} font;

typedef struct fonts fonts;

/* In pixels. */
typedef struct glyph {
    SDL_Rect source;  /* on the sheet */
    SDL_Point offset; /* of its top left corner, from the pen on the baseline */
    int advance;
} glyph;

/* Glyphs are made at `scale` pixels a point. `renderer` may be NULL, and must outlive the fonts.
 * On failure returns NULL, and SDL_GetError() says why. */
fonts *fonts_open(float scale, SDL_Renderer *renderer);
void fonts_close(fonts *set);

/* The height of the em, in points. */
float font_size(font face);

/* A character that the face lacks comes from a font that has it. Good until the next call. */
const glyph *fonts_glyph(fonts *set, font face, Uint32 character);

void paint_glyph(painter *out, const glyph *shape, SDL_Point pen_at, color ink);

#endif
