/* Clouds, such as smoke. */
#ifndef SKULK_WORLD_CLOUDS_H
#define SKULK_WORLD_CLOUDS_H

#include "world/world.h"

typedef struct clouds clouds;

extern const system_type CLOUDS_SYSTEM;

clouds *clouds_create(world *w);

/* Whether a cloud cuts the line of sight between two points, or holds either. */
bool clouds_hide(const clouds *all, vec2 from, vec2 to);

#endif
