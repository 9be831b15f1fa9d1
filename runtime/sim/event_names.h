/* Scripts may invent events, so an unknown kind is no error. But a handler for one that is a slip
 * of the finger away from the runtime's own would never run, and nothing would say why. */
#ifndef SKULK_SIM_EVENT_NAMES_H
#define SKULK_SIM_EVENT_NAMES_H

#include "sim/sim.h"

/* Warns of each such handler in the scripts that are in use. */
void event_names_check(sim *s);

#endif
