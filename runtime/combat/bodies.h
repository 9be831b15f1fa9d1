/* What can be done with a body besides hurting it: it can be knocked out and revived, carried, and
 * put out of sight. One that is knocked out is not alive, so every other system treats it as dead.
 *
 * Events: "knocked_out", "revived" and "uncovered", to the one that it happened to; and "burdened",
 * to one that has picked a body up or put it down. */
#ifndef SKULK_COMBAT_BODIES_H
#define SKULK_COMBAT_BODIES_H

#include "world/world.h"

typedef struct bodies bodies;

/* It steps after motion. */
extern const system_type BODIES_SYSTEM;

bodies *bodies_create(world *w);

/* `arm` is in metres, throughout. It comes round by itself after `seconds`, which may be infinite.
 * Its `rules.harm` may refuse. */
bool bodies_knock_out(bodies *all, agent_id by, agent_id victim, double arm, double seconds);
bool bodies_revive(bodies *all, agent_id by, agent_id victim, double arm);
bool bodies_is_unconscious(const bodies *all, agent_id id);

/* The nearest that is not alive, and is neither carried nor hidden; or NOBODY. */
agent_id bodies_within(bodies *all, agent_id id, double arm);

/* A carrier has its hands full. */
bool bodies_lift(bodies *all, agent_id carrier, agent_id burden, double arm);
bool bodies_put_down(bodies *all, agent_id carrier);
agent_id bodies_burden_of(const bodies *all, agent_id carrier);

/* Puts whom it carries, or else the agent itself, where it cannot be seen, heard or hit. Any place
 * will do, and each holds one. */
bool bodies_hide(bodies *all, agent_id id, place in, double arm);
bool bodies_is_hidden(const bodies *all, agent_id id);

/* Each puts a body back where it was before it was hidden. The second gives whom it found. */
bool bodies_come_out(bodies *all, agent_id id);
agent_id bodies_uncover(bodies *all, agent_id by, place in, double arm);

#endif
