#include "senses/lights_draw.h"

#include "world/footing.h"
#include "world/lamps.h"
#include "world/shading.h"

/* Cells are drawn in squares, of at least so many grains a side and at most so many in all. Few
 * shades make for long runs of one. */
enum { LEAST_GRAINS = 8, MOST_SQUARES = 40000, SHADES = 20 };

static void shade(const lights *all, const grid *map, skulk_style style, canvas *out) {
    cell min = grid_cell_at(map, out->view.min), max = grid_cell_at(map, out->view.max);
    min = (cell){max_int(min.x, 0), max_int(min.y, 0)};
    max = (cell){min_int(max.x, map->width - 1), min_int(max.y, map->height - 1)};
    double cells = (double)max_int(max.x - min.x + 1, 0) * max_int(max.y - min.y + 1, 0);
    double least = max_of(LEAST_GRAINS * out->grain / map->cell_size, sqrt(cells / MOST_SQUARES));
    int side = (int)ceil(clamp(least, 1, GRID_LARGEST_SIDE));
    for (int y = min.y - min.y % side; y <= max.y; y += side) {
        for (int x = min.x - min.x % side; x <= max.x; x += side) {
            cell middle = {min_int(x + side / 2, map->width - 1),
                           min_int(y + side / 2, map->height - 1)};
            const terrain *ground = grid_terrain(map, middle);
            if (ground->open_air || ground->borrowed) continue;
            place at = cell_place(map, middle);
            double amount =
                style == SKULK_STYLE_DARK ? 1 - lights_level(all, at) : lights_added(all, at);
            amount = floor(amount * SHADES + 0.5) / SHADES;
            if (amount == 0) continue;
            cell end = {min_int(x + side, map->width), min_int(y + side, map->height)};
            shade_box(out,
                      (box){{x * map->cell_size, y * map->cell_size},
                            {end.x * map->cell_size, end.y * map->cell_size}},
                      at.z, style, amount);
        }
    }
}

void lights_draw_cells(const lights *all, const world *w, canvas *out) {
    for (int i = 0; i < world_storey_count(w); i++) {
        shade(all, world_storey(w, i), SKULK_STYLE_DARK, out);
        shade(all, world_storey(w, i), SKULK_STYLE_LAMP, out);
    }
    ARRAY_EACH (const lamp_state, each, &w->lamps->states) {
        skulk_shape bulb = marker(each->broken ? SKULK_STYLE_BROKEN_BULB : SKULK_STYLE_BULB, NOBODY,
                                  each->written);
        bulb.amount = each->on && !each->broken;
        canvas_mark(out, bulb, each->at);
    }
}
