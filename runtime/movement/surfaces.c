#include "movement/surfaces.h"

#include "world/shading.h"
#include "world/space.h"

static void heed_ground(const world *w, const body *b, intent *wanted) {
    const grid *map = world_grid_at(w, b->position);
    vec2 here = place_xy(b->position);
    if (b->def->crawl_speed > 0 &&
        surface_is_low(map, vec2_along(here, b->velocity, TICK_SECONDS), b->def->radius)) {
        wanted->crouch = true;
        wanted->velocity = vec2_limit(wanted->velocity, b->def->crawl_speed);
    }
    wanted->velocity = vec2_scale(wanted->velocity, surface_at(map, here).pace);
}

static void step(void *self) {
    const world *w = self;
    if (!space_has_slow_ground(w)) return;
    EACH_SLOT (slot, w) {
        const body *b = &w->bodies.items[slot];
        if (b->alive && b->kind == BODY_MOBILE) heed_ground(w, b, &w->intents.items[slot]);
    }
}

/* From 0, where a surface is not of that style, to 1. */
static double strength_as(skulk_style style, surface ground) {
    const double very_loud = 4;
    switch (style) {
    case SKULK_STYLE_LOUD: return clamp((ground.noise - 1) / (very_loud - 1), 0, 1);
    case SKULK_STYLE_QUIET: return max_of(1 - ground.noise, 0);
    case SKULK_STYLE_SLOW: return 1 - ground.pace;
    default: return ground.crawl;
    }
}

static void shade(const grid *map, skulk_style style, canvas *out) {
    double amounts[COUNT_OF(map->legend)], most = 0;
    for (int symbol = 0; symbol < COUNT_OF(amounts); symbol++) {
        amounts[symbol] = strength_as(style, terrain_surface(&map->legend[symbol]));
        most = max_of(most, amounts[symbol]);
    }
    cell min = grid_cell_at(map, out->view.min), max = grid_cell_at(map, out->view.max);
    for (int y = max_int(min.y, 0); most > 0 && y <= min_int(max.y, map->height - 1); y++) {
        for (int x = max_int(min.x, 0); x <= min_int(max.x, map->width - 1); x++) {
            double amount = amounts[map->symbols[y * map->width + x]];
            if (amount > 0) shade_cell(out, map, (cell){x, y}, style, amount);
        }
    }
}

static void draw(void *self, canvas *out) {
    const world *w = self;
    if (!world_storey(w, 0)->has_surfaces || 2 * out->grain > space_grain(w)) return;
    for (int i = 0; i < world_storey_count(w); i++) {
        if (out->layers & SKULK_LAYER_SOUND) {
            shade(world_storey(w, i), SKULK_STYLE_LOUD, out);
            shade(world_storey(w, i), SKULK_STYLE_QUIET, out);
        }
        if (out->layers & SKULK_LAYER_PATHS) {
            shade(world_storey(w, i), SKULK_STYLE_SLOW, out);
            shade(world_storey(w, i), SKULK_STYLE_CRAWLSPACE, out);
        }
    }
}

const system_type SURFACES_SYSTEM = {.name = "surfaces", .step = step, .draw = draw};
