/* Lines and paragraphs of UTF-8. A byte that is not UTF-8 shows as the replacement character. */
#ifndef SKULK_VIEWER_UI_TEXT_H
#define SKULK_VIEWER_UI_TEXT_H

#include "tools/viewer/ui/fonts.h"

typedef struct lettering {
    font face;
    color ink;
} lettering;

float text_width(painter *out, font face, const char *text);
float text_line_height(font face);

/* One line, centred in the height of `area` and cut short with an ellipsis if it is too wide.
 * Each returns the width that it took. */
float text_left(painter *out, rect area, lettering style, const char *text);
float text_right(painter *out, rect area, lettering style, const char *text);
float text_centred(painter *out, rect area, lettering style, const char *text);

/* Breaks lines at newlines, at spaces, and within words that fit no line. Returns the height. */
float text_wrapped(painter *out, point corner, float width, lettering style, const char *text);

#endif
