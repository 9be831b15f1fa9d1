#include "tools/viewer/stage/camera.h"

#include <math.h>

static const double BORDER = 20;        /* points left around a fitted map */
static const double FOLLOW_BORDER = 44; /* room for the label of someone at the map's edge */
static const double CLOSEST = 240, CLOSEST_FIT = 64, FARTHEST = 8; /* points a metre */

point camera_to_window(const camera *eye, skulk_point at) {
    return (point){(float)(at.x * eye->zoom + eye->shift.x),
                   (float)(at.y * eye->zoom + eye->shift.y)};
}

skulk_point camera_to_world(const camera *eye, point at) {
    return (skulk_point){(at.x - eye->shift.x) / eye->zoom, (at.y - eye->shift.y) / eye->zoom};
}

void camera_bounds(const camera *eye, double margin, skulk_point *min, skulk_point *max) {
    rect area = rect_inset(eye->frame, (float)(-margin * eye->zoom));
    *min = camera_to_world(eye, (point){area.x, area.y});
    *max = camera_to_world(eye, (point){area.x + area.w, area.y + area.h});
}

double camera_fitting_zoom(const camera *eye, extent level) {
    double across = fmax(eye->frame.w - 2 * BORDER, BORDER) / (level.max.x - level.min.x);
    double down = fmax(eye->frame.h - 2 * BORDER, BORDER) / (level.max.y - level.min.y);
    return fmin(fmin(across, down), CLOSEST_FIT);
}

static void pin(camera *eye, skulk_point place, point anchor) {
    eye->shift = (skulk_point){anchor.x - place.x * eye->zoom, anchor.y - place.y * eye->zoom};
}

void camera_zoom_about(camera *eye, extent level, point anchor, double factor) {
    skulk_point place = camera_to_world(eye, anchor);
    double farthest = fmin(camera_fitting_zoom(eye, level) / 2, FARTHEST);
    eye->zoom = fmin(fmax(eye->zoom * factor, farthest), CLOSEST);
    pin(eye, place, anchor);
}

static void approach(camera *eye, skulk_point centre, double zoom, double share) {
    camera goal = {.zoom = zoom};
    pin(&goal, centre, rect_centre(eye->frame));
    eye->zoom += (goal.zoom - eye->zoom) * share;
    eye->shift.x += (goal.shift.x - eye->shift.x) * share;
    eye->shift.y += (goal.shift.y - eye->shift.y) * share;
}

void camera_fit(camera *eye, extent level, double share) {
    skulk_point centre = {(level.min.x + level.max.x) / 2, (level.min.y + level.max.y) / 2};
    approach(eye, centre, camera_fitting_zoom(eye, level), share);
}

static double centre_within(double wanted, double min, double max, double reach) {
    if (2 * reach >= max - min) return (min + max) / 2;
    return fmin(fmax(wanted, min + reach), max - reach);
}

void camera_follow(camera *eye, extent level, skulk_point at, double zoom, double share) {
    double across = fmax(eye->frame.w / 2 - FOLLOW_BORDER, 0) / zoom;
    double down = fmax(eye->frame.h / 2 - FOLLOW_BORDER, 0) / zoom;
    skulk_point centre = {centre_within(at.x, level.min.x, level.max.x, across),
                          centre_within(at.y, level.min.y, level.max.y, down)};
    approach(eye, centre, zoom, share);
}

camera camera_snapped(const camera *eye, float scale) {
    camera snapped = *eye;
    snapped.shift.x = round(eye->shift.x * scale) / scale;
    snapped.shift.y = round(eye->shift.y * scale) / scale;
    return snapped;
}
