/* A frame as a PNG file. Needs no display. */
#ifndef SKULK_VIEWER_SCREENSHOT_H
#define SKULK_VIEWER_SCREENSHOT_H

#include "tools/viewer/scene.h"

/* Takes its size, scale and fonts from `like`; with NULL, it is as large as a new window.
 * `replacing` is for a name that the user chose. */
bool screenshot_write(scene *view, const painter *like, const char *file, bool replacing,
                      skulk_error *error);

#endif
