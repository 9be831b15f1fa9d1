/* Who may open which doors, and use which links. An archetype's `rules.needs` are asked about each
 * lock, and its `rules.may_open` about each kind of door in the legend. The answers are kept in the
 * agent's `barred` and in the locks' `passes`. So paths and bodies go by grid_for() and
 * world_links_of(), and never wait for a script.
 *
 * Events: "barred", with the reason in `detail`. */
#ifndef SKULK_MOVEMENT_ACCESS_H
#define SKULK_MOVEMENT_ACCESS_H

#include "movement/steering.h"
#include "world/footing.h"

/* Its self is the steering. It reviews each agent a few times a second. */
extern const system_type ACCESS_SYSTEM;

/* Asks the rules afresh. An agent whose answers have changed plans its way again. */
void access_review(steering *s, agent_id id);

/* Whether a door's character was refused at the last review. */
bool access_bars(const agent *a, int symbol);

/* An agent's bulk as it would be if one of the world's locks let it by. */
bulk access_past(const world *w, agent_id id, bulk size, const lock *which);

/* Each tells an agent that has tried one in vain why it was refused. */
void access_refuse_door(steering *s, agent_id id, int symbol, place at);
void access_refuse_link(steering *s, agent_id id, const passage *way);

#endif
