/* Plays a world to its end, and notes what a report needs. */
#ifndef SKULK_SWEEP_OBSERVER_H
#define SKULK_SWEEP_OBSERVER_H

#include "skulk/skulk.h"

#include <jansson.h>

/* Steps until there is an outcome or the tick is `last_tick`. Gives a line's fields from "status"
 * on. `progress`, which another process may be reading, follows the tick. */
json_t *observe_run(skulk_world *world, int last_tick, volatile int *progress);

/* The same fields for a run that came to no end, and so has nothing to show but why. */
json_t *observe_mishap(const char *status, int tick, const char *message);

/* The terrain as it is now, in the standard map characters. */
json_t *observe_map(skulk_world *world);

#endif
