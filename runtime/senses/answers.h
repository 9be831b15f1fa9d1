/* A game's own answers to the rays of the next tick's sight. A ray with none is the grid's. */
#ifndef SKULK_SENSES_ANSWERS_H
#define SKULK_SENSES_ANSWERS_H

#include "world/world.h"

typedef struct answers answers;

/* It steps after the senses, to forget what they have used. */
extern const system_type ANSWERS_SYSTEM;

answers *answers_create(world *w);

skulk_answer answers_find(const answers *all, agent_id looker, agent_id target);

#endif
