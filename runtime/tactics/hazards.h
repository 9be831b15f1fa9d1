/* Keeps those who can see out of clouds that harm them or that they shun, whatever their skill has
 * ordered. One who is inside steps out. One whose path goes through takes a way round, or waits at
 * the edge. */
#ifndef SKULK_TACTICS_HAZARDS_H
#define SKULK_TACTICS_HAZARDS_H

#include "tactics/costed_path.h"

typedef struct hazards hazards;

/* It steps after the steering, and amends the intents that that has made. It keeps no state. */
extern const system_type HAZARDS_SYSTEM;

hazards *hazards_create(const battlefield *scene, const senses *perception, const clouds *present,
                        const items *things, costed_paths *finder);

/* What it is doing about a hazard, in words; or NULL. */
const char *hazards_reason(const steering *s, agent_id id);

#endif
