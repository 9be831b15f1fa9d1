/* Who may open which doors. An archetype's `rules.may_open` is asked about each kind of door in the
 * legend, and its answers are kept in the agent's `barred`. So paths and bodies go by
 * grid_for(), and never wait for a script. */
#ifndef SKULK_MOVEMENT_ACCESS_H
#define SKULK_MOVEMENT_ACCESS_H

#include "movement/steering.h"

/* Its self is the steering. It reviews each agent a few times a second. */
extern const system_type ACCESS_SYSTEM;

/* Asks the rule afresh. An agent whose answers have changed plans its way again. */
void access_review(steering *s, agent_id id);

/* Whether a door's character was refused at the last review. */
bool access_bars(const agent *a, int symbol);

#endif
