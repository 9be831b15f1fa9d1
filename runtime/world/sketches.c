#include "world/sketches.h"

enum { MOST_SKETCHES = 1024 };

struct sketches {
    world *world;
    ARRAY(sketch) ring;
    int next;
};

sketches *sketches_create(world *w) {
    sketches *all = NEW(w->memory, sketches);
    all->world = w;
    return all;
}

void sketches_add(sketches *all, const sketch *added) {
    array_extend(all->world->memory, &all->ring, all->next + 1);
    all->ring.items[all->next] = *added;
    all->next = (all->next + 1) % MOST_SKETCHES;
}

static void draw(void *self, canvas *out) {
    const sketches *all = self;
    if (!(out->layers & SKULK_LAYER_TACTICS)) return;
    ARRAY_EACH (const sketch, each, &all->ring) {
        if (each->until <= all->world->tick) continue;
        skulk_shape shape =
            marker(SKULK_STYLE_SKETCH, each->owner, *each->label ? each->label : NULL);
        shape.color = each->color;
        shape.radius = each->radius;
        if (each->radius > 0) shape.kind = SKULK_SHAPE_RING;
        if (vec2_distance_squared(each->at, each->to) == 0) {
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
