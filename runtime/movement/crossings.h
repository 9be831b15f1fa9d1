/* Takes bodies over links: queues them where a kind has room for only so many, and moves them from
 * one end to the other. A body on a link is BODY_CROSSING. Its orders stand, and are carried out
 * from the far end; on a kind that is `walked`, it can also stop and turn back.
 *
 * A body that the game moves sets its own pace: its progress is kept near to where its poses are.
 *
 * Events: "crossing" and "crossed", with the kind in `detail`. Every crossing ends with the second.
 */
#ifndef SKULK_MOVEMENT_CROSSINGS_H
#define SKULK_MOVEMENT_CROSSINGS_H

#include "movement/journey.h"

/* Its self is the steering, after which it steps. */
extern const system_type CROSSINGS_SYSTEM;

/* The link that an agent is on; or NULL. */
const crossing *crossings_of(const steering *s, agent_id id);

/* The same, or the one that it stands in the queue for. */
const crossing *crossings_at(const steering *s, agent_id id);

/* Metres from end to end, by the way that a body takes. */
double crossings_length(const world *w, const crossing *link);

/* Where Skulk would put a body's feet in the next tick, on a link or off it. */
place crossings_next_place(const steering *s, agent_id id);

/* For the behavior that crosses: the speed, or on a walked link the top speed. */
void crossings_set_pace(steering *s, agent_id id, double speed);

/* The link that a body is most nearly driven at, or else faces, of those with an end within `arm`
 * metres that it may use and that have room; or NULL. */
const passage *crossings_in_reach(const steering *s, agent_id id, double arm);

/* Starts across that. Gives the kind, or NULL. */
name crossings_use(steering *s, agent_id id, double arm);

#endif
