#include "world/lights.h"

struct lights {
    world *world;
};

lights *lights_create(world *w) {

    lights *all = NEW(w->memory, lights);
    all->world = w;
    return all;
}

const system_type LIGHTS_SYSTEM = {.name = "lights"};
