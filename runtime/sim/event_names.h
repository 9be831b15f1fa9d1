/* The runtime's own kinds of event, as against those that scripts invent. */
#ifndef SKULK_SIM_EVENT_NAMES_H
#define SKULK_SIM_EVENT_NAMES_H

#include "sim/sim.h"

/* Whether only the runtime sends a kind, to scripts or to the game. The actions of inputs.lua are
 * not among those, since a game names them. */
bool event_names_reserved(const sim *s, const char *kind);

/* An unknown kind is no error, since the game may send it. But a handler for one that is nearly a
 * known kind would never run, and nothing would say why. Warns of each in the scripts in use. */
void event_names_check(sim *s);

#endif
