#include "world/sketches.h"

#include "world/traces.h"

enum { MOST_SKETCHES = 65536, NOTICE_SECONDS = 10 };

struct sketches {
    world *world;
    ARRAY(sketch) shown; /* oldest first */
};

sketches *sketches_create(world *w) {
    sketches *all = NEW(w->memory, sketches);
    all->world = w;
    return all;
}

/* To refuse would fault a script for something that is no part of the state. */
static void rub_out_oldest(sketches *all, place at) {
    const world *w = all->world;
    int excess = traces_sweep(w, &all->shown) - MOST_SKETCHES;
    if (excess <= 0) return;
    for (int i = 0; i < excess; i++)
        all->shown.items[i].until = 0;
    traces_sweep(w, &all->shown);
    traces_add(w, &all->shown,
               (sketch){world_tick_in(w, NOTICE_SECONDS), .at = at, .to = at,
                        .label = "too many sketches: the oldest were rubbed out"});
}

void sketches_add(sketches *all, const sketch *added) {
    if (all->shown.count == 2 * MOST_SKETCHES) rub_out_oldest(all, added->at);
    traces_add(all->world, &all->shown, *added);
}

static void draw(void *self, canvas *out) {
    const sketches *all = self;
    if (!(out->layers & SKULK_LAYER_TACTICS)) return;
    ARRAY_EACH (const sketch, each, &all->shown) {
        if (each->until <= all->world->tick) continue;
        skulk_shape shape =
            marker(SKULK_STYLE_SKETCH, each->owner, *each->label ? each->label : NULL);
        shape.color = each->color;
        shape.radius = each->radius;
        if (each->radius > 0) shape.kind = SKULK_SHAPE_RING;
        if (place_distance_squared(each->at, each->to) == 0) {
            canvas_mark(out, shape, each->at);
            continue;
        }
        shape.kind = SKULK_SHAPE_LINE;
        canvas_begin(out, shape);
        canvas_point(out, each->at);
        canvas_point(out, each->to);
    }
}

const system_type SKETCHES_SYSTEM = {.name = "sketches", .draw = draw};
