/* The edges of the map, which the level tool drags to resize it. */
#ifndef SKULK_VIEWER_EDITOR_FRAME_H
#define SKULK_VIEWER_EDITOR_FRAME_H

#include "tools/viewer/scene.h"

/* A bit for each skulk_side: one at an edge, and two at a corner. */
unsigned frame_under_mouse(const scene *view);

/* What letting go of the held edges would do. */
skulk_edit frame_resizing(const scene *view);

void frame_draw(const scene *view, painter *out);

#endif
