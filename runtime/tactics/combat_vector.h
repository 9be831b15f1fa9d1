/* The combat vector: the line in front of a target, which it is watching and shooting along.
 *
 * It follows the way the target faces while it fights. Until it does fight, or with the param
 * `vector_from_shooters`, it points at those who are attacking it. */
#ifndef SKULK_TACTICS_COMBAT_VECTOR_H
#define SKULK_TACTICS_COMBAT_VECTOR_H

#include "base/span.h"
#include "combat/weapons.h"
#include "tactics/knowledge.h"

typedef struct combat_vectors combat_vectors;

extern const system_type COMBAT_VECTOR_SYSTEM;

combat_vectors *combat_vectors_create(world *w, const knowledge *known, const weapons *guns);

/* That of an agent's target, from where the agent believes that one is, as far as the first wall.
 * False if it believes nothing. */
bool combat_vector_for(const combat_vectors *all, agent_id id, span *out);

#endif
