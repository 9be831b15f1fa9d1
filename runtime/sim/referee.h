/* Reports conduct that a player would take for a bug. It goes by outcomes: where bodies are, who
 * has attacked whom, and how long that has lasted. It asks nothing that scripts decide by, and
 * nothing in the simulation depends on it. People and their bots are not judged. */
#ifndef SKULK_SIM_REFEREE_H
#define SKULK_SIM_REFEREE_H

#include "brain/brain.h"
#include "combat/grapples.h"
#include "combat/weapons.h"
#include "movement/steering.h"

typedef struct referee referee;

extern const system_type REFEREE_SYSTEM;

typedef struct referee_links {
    world *world;
    const brains *brains;
    const senses *senses;
    const knowledge *knowledge;
    const steering *steering;
    const weapons *weapons;
    const clouds *clouds;
    const afflictions *afflictions;
    const grapples *grapples;
} referee_links;

referee *referee_create(referee_links links);

/* These leave no mark on the world to go by. It has landed a blow or thrown something... */
void referee_note_deed(referee *all, agent_id id);

/* ...or has asked to go where there is no way. */
void referee_note_refusal(referee *all, agent_id id);

#endif
