#include "world/barks.h"

struct barks {
    world *world;
};

barks *barks_create(world *w, sounds *noises) {
    (void)noises;
    barks *all = NEW(w->memory, barks);
    all->world = w;
    return all;
}

const system_type BARKS_SYSTEM = {.name = "barks"};
