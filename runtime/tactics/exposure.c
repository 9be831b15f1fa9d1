#include "tactics/exposure.h"

struct exposure {
    world *world;
};

exposure *exposure_create(world *w, senses *perception, knowledge *known) {
    (void)perception, (void)known;
    exposure *all = NEW(w->memory, exposure);
    all->world = w;
    return all;
}

const system_type EXPOSURE_SYSTEM = {.name = "exposure"};
const bit_window *exposure_to_target(exposure *all, agent_id id) {
    (void)all, (void)id;
    return NULL;
}
