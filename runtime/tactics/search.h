/* Searches. */
#ifndef SKULK_TACTICS_SEARCH_H
#define SKULK_TACTICS_SEARCH_H

#include "tactics/exposure.h"

typedef struct searches searches;

extern const system_type SEARCH_SYSTEM;

searches *searches_create(world *w, senses *perception, knowledge *known, exposure *seen);

/* Takes an agent out of whatever search it is in, as when a skill ends. */
void searches_leave(searches *all, agent_id id);

#endif
