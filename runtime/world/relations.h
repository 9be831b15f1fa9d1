/* Who is whose ally or enemy. factions.lua says how things start. In play, a faction's regard for
 * another can change, and one agent can have a regard of its own for another. */
#ifndef SKULK_WORLD_RELATIONS_H
#define SKULK_WORLD_RELATIONS_H

#include "world/rules.h"

extern const system_type RELATIONS_SYSTEM; /* its self is the world */

/* These three tell no system. The factions must exist. */
void relations_set(world *w, name faction, name toward, relation how);
void relations_set_faction(world *w, agent_id id, name faction);

/* With NULL, it goes by its faction again. */
void relations_set_own(world *w, agent_id id, agent_id other, const relation *how);

#endif
