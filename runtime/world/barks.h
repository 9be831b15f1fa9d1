/* Speech. */
#ifndef SKULK_WORLD_BARKS_H
#define SKULK_WORLD_BARKS_H

#include "world/sounds.h"

typedef struct barks barks;

extern const system_type BARKS_SYSTEM;

barks *barks_create(world *w, sounds *noises);

#endif
