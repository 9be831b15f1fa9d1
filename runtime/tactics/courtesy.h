/* Keeps a player's allies out of its way, whatever their scripts are doing. A player claims two
 * lanes: the ground that it is about to walk on, and the line of its raised weapon. An ally in one
 * leaves it, an ally outside stays out, and one that was standing goes back to its place after.
 *
 * It steps after steering, and changes only the intent: orders stand, and go on once the way is
 * clear. Event: "making_way" (`other` is the player, and `detail` is "path" or "line_of_fire"). */
#ifndef SKULK_TACTICS_COURTESY_H
#define SKULK_TACTICS_COURTESY_H

#include "tactics/battlefield.h"
#include "tactics/reach.h"
#include "world/inputs.h"

typedef struct courtesy courtesy;

extern const system_type COURTESY_SYSTEM;

courtesy *courtesy_create(const battlefield *scene, steering *s, reach *walks, const inputs *hands);

/* What an agent is doing for a player, in words; or NULL. */
const char *courtesy_reason(const courtesy *all, agent_id id);

#endif
