/* Exposure maps: the cells that a faction can see now, and those that its target can. */
#ifndef SKULK_TACTICS_EXPOSURE_H
#define SKULK_TACTICS_EXPOSURE_H

#include "grid/bit_window.h"
#include "tactics/knowledge.h"

typedef struct exposure exposure;

extern const system_type EXPOSURE_SYSTEM;

exposure *exposure_create(world *w, senses *perception, knowledge *known);

/* The cells in which a standing body could be seen by whoever an agent is after, from where the
 * agent believes that one to be, whichever way it turns. NULL if it believes nothing. It lasts
 * until the next call. Adds to the world's work. */
const bit_window *exposure_to_target(exposure *all, agent_id id);

#endif
