/* The small pictures that stand for markers. */
#ifndef SKULK_VIEWER_STAGE_SIGNS_H
#define SKULK_VIEWER_STAGE_SIGNS_H

#include "skulk/tools.h"
#include "tools/viewer/ui/paint.h"

/* Draws nothing for a marker that is only words. */
void sign_draw(painter *out, const skulk_shape *marker, point at, float size, pen with);

/* An arrowhead that points up the window for a storey above, and down it for one below. */
void sign_draw_storey(painter *out, point at, bool above, color ink);

/* The corners of a regular polygon, clockwise from the top. */
void trace_polygon(point *corners, int count, point centre, float radius);

#endif
