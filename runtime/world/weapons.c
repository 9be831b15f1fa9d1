#include "world/weapons.h"

struct weapons {
    world *world;
};

weapons *weapons_create(world *w, sounds *noises, items *things) {
    (void)noises, (void)things;
    weapons *all = NEW(w->memory, weapons);
    all->world = w;
    return all;
}

const system_type WEAPONS_SYSTEM = {.name = "weapons"};
const line_of_fire *weapons_lines_of_fire(weapons *all, int *count) {
    (void)all;
    *count = 0;
    return NULL;
}
int weapons_last_shot(const weapons *all, agent_id id) {
    (void)all, (void)id;
    return 0;
}
bool weapons_aiming(const weapons *all, agent_id id) {
    (void)all, (void)id;
    return false;
}
void weapons_lower(weapons *all, agent_id id) {
    (void)all, (void)id;
}
bool weapons_sheltered(const world *w, const body_def *def, vec2 at, vec2 threat) {
    (void)w, (void)def, (void)at, (void)threat;
    return false;
}
