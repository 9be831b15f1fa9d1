/* Darkness and flashlights. */
#ifndef SKULK_WORLD_LIGHTS_H
#define SKULK_WORLD_LIGHTS_H

#include "world/world.h"

typedef struct lights lights;

extern const system_type LIGHTS_SYSTEM;

lights *lights_create(world *w);

#endif
