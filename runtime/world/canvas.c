#include "world/canvas.h"

void canvas_begin(canvas *out, skulk_shape shape) {
    shape.size = sizeof shape;
    shape.points = NULL;
    shape.count = 0;
    array_push(out->memory, &out->shapes, shape);
}

void canvas_point(canvas *out, place point) {
    array_push(out->memory, &out->points, (skulk_point){point.x, point.y});
    array_push(out->memory, &out->heights, point.z);
    out->shapes.items[out->shapes.count - 1].count++;
}

void canvas_finish(canvas *out) {
    int next = 0;
    ARRAY_EACH (skulk_shape, each, &out->shapes) {
        each->points = out->points.items + next;
        each->heights = out->heights.items + next;
        next += each->count;
    }
}

void canvas_mark(canvas *out, skulk_shape shape, place at) {
    if (!box_overlaps(out->view, box_near(at, shape.radius + 1))) return;
    canvas_begin(out, shape);
    canvas_point(out, at);
}
