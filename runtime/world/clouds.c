#include "world/clouds.h"

struct clouds {
    world *world;
};

clouds *clouds_create(world *w) {

    clouds *all = NEW(w->memory, clouds);
    all->world = w;
    return all;
}

const system_type CLOUDS_SYSTEM = {.name = "clouds"};
bool clouds_hide(const clouds *all, vec2 from, vec2 to) {
    (void)all, (void)from, (void)to;
    return false;
}
