#include "world/canvas.h"

void canvas_begin(canvas *out, skulk_shape shape) {
    shape.size = sizeof shape;
    shape.points = NULL;
    shape.count = 0;
    array_push(out->memory, &out->shapes, shape);
}

void canvas_point(canvas *out, place point) {
    array_push(out->memory, &out->points, (skulk_point){point.x, point.y});
    out->shapes.items[out->shapes.count - 1].count++;
}

void canvas_finish(canvas *out) {
    const skulk_point *next = out->points.items;
    ARRAY_EACH (skulk_shape, each, &out->shapes) {
        each->points = next;
        next += each->count;
    }
}

void canvas_mark(canvas *out, skulk_shape shape, place at) {
    if (!box_overlaps(out->view, box_near(at, shape.radius + 1))) return;
    canvas_begin(out, shape);
    canvas_point(out, at);
}
