#include "world/shading.h"

#include "world/footing.h"

static bool stretch_latest(canvas *out, box area, double z, skulk_style style, double amount) {
    if (out->shapes.count == 0) return false;
    const skulk_shape *latest = &out->shapes.items[out->shapes.count - 1];
    if (latest->kind != SKULK_SHAPE_BOX || latest->style != style || latest->amount != amount)
        return false;
    skulk_point *corner = &out->points.items[out->points.count - 1];
    if (corner->x != area.min.x || corner->y != area.max.y ||
        out->heights.items[out->heights.count - 1] != z)
        return false;
    corner->x = area.max.x;
    return true;
}

void shade_box(canvas *out, box area, double z, skulk_style style, double amount) {
    if (!box_overlaps(out->view, area) || stretch_latest(out, area, z, style, amount)) return;
    canvas_begin(out, (skulk_shape){.kind = SKULK_SHAPE_BOX, .style = style, .amount = amount});
    canvas_point(out, place_at(area.min, z));
    canvas_point(out, place_at(area.max, z));
}

void shade_cell(canvas *out, const grid *map, cell at, skulk_style style, double amount) {
    double size = map->cell_size;
    box area = {{at.x * size, at.y * size}, {(at.x + 1) * size, (at.y + 1) * size}};
    shade_box(out, area, cell_place(map, at).z, style, amount);
}
