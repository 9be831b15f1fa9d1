/* Which part of the world is in which part of the window. */
#ifndef SKULK_VIEWER_STAGE_CAMERA_H
#define SKULK_VIEWER_STAGE_CAMERA_H

#include "skulk/tools.h"
#include "tools/viewer/ui/paint.h"

typedef struct camera {
    rect frame;        /* the part of the window that shows the world */
    double zoom;       /* points a metre */
    skulk_point shift; /* where in the window the world's origin is */
} camera;

/* A box in the world. */
typedef struct extent {
    skulk_point min, max;
} extent;

point camera_to_window(const camera *eye, skulk_point at);
skulk_point camera_to_world(const camera *eye, point at);

/* The corners of what is in the frame, grown by `margin` metres. */
void camera_bounds(const camera *eye, double margin, skulk_point *min, skulk_point *max);

/* The zoom at which the whole level just fits the frame. */
double camera_fitting_zoom(const camera *eye, extent level);

/* Zooms, within limits, while the world stays put under `anchor`. */
void camera_zoom_about(camera *eye, extent level, point anchor, double factor);

/* Each goes `share` of the way to its goal. Following centres a place as nearly as it can
 * without filling the frame with what lies beyond the level. */
void camera_fit(camera *eye, extent level, double share);
void camera_follow(camera *eye, extent level, skulk_point at, double zoom, double share);

/* The same view moved onto whole pixels, so that cells keep their widths as they scroll by. */
camera camera_snapped(const camera *eye, float scale);

#endif
