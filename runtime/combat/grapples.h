/* One body holding another. The grip says how the two stand and move, whatever they have been told;
 * what either does about it is for scripts. A hold ends with the holder's skill, or when a barrier
 * comes between them.
 *
 * Events: "grappled" for the victim, and "released" for each (`detail` is the cause). In both,
 * `other` is the other of the two. */
#ifndef SKULK_COMBAT_GRAPPLES_H
#define SKULK_COMBAT_GRAPPLES_H

#include "world/world.h"

typedef struct grapples grapples;

extern const system_type GRAPPLES_SYSTEM;

/* bindings/types/conditions.lua explains each field. With none given, both stand still, face to
 * face. */
typedef struct grip {
    double speed, distance, bearing, turn, slack;
    bool crouch;
} grip;
extern const field GRIP_FIELDS[];

grapples *grapples_create(world *w);

/* False if the victim is out of reach, or either of them is in a grapple already. */
bool grapples_seize(grapples *all, agent_id holder, agent_id victim, double arm, grip how);

/* Ends the grapple that an agent is in, on either side. False if there is none. */
bool grapples_release(grapples *all, agent_id id);

/* Each may be NOBODY. */
agent_id grapples_holder_of(const grapples *all, agent_id victim);
agent_id grapples_victim_of(const grapples *all, agent_id holder);

#endif
