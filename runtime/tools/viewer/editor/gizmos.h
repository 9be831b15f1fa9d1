/* What the editor draws on each piece of a level, and which part of that the mouse is on. */
#ifndef SKULK_VIEWER_EDITOR_GIZMOS_H
#define SKULK_VIEWER_EDITOR_GIZMOS_H

#include "tools/viewer/scene.h"

/* The selected piece's handles come first, and then whatever is nearest. With
 * a `kind`, only pieces of that kind count. */
hold gizmo_under_mouse(const scene *view, skulk_piece_kind kind);

void gizmos_draw(scene *view, painter *out);

#endif
