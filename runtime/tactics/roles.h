/* The coordinator: grants roles, so that one agent does a job and the rest do not.
 *
 * Agents think on different ticks, so the first to ask only opens a ballot. When that closes, the
 * fittest of all who asked get the places left, and are woken by a "role_granted" event.
 * A role with no ballot goes to the first who asks while a place is free. */
#ifndef SKULK_TACTICS_ROLES_H
#define SKULK_TACTICS_ROLES_H

#include "senses/senses.h"
#include "world/callbacks.h"

typedef struct roles roles;

extern const system_type ROLES_SYSTEM;

roles *roles_create(world *w, senses *perception, const callbacks *scripts);

/* Fails, with a problem, for a role that roles.lua lacks. */
bool roles_check(const roles *r, const char *role, problem *out);

/* True if the role is this agent's to take. Otherwise enters it in the next ballot, and explains
 * in `reason` unless that is NULL. */
bool roles_ask(roles *r, agent_id id, name role, problem *reason);

void roles_take(roles *r, agent_id id, name role);
void roles_release(roles *r, agent_id id, name role);

/* To call at each think of a holder. False once the role has been taken away, which happens when
 * holders drift into one scope and overfill it. */
bool roles_keep(roles *r, agent_id id, name role);

bool roles_holds(const roles *r, agent_id id, name role);

/* Whether it has asked for a role, and neither holds it yet nor has been refused. */
bool roles_awaits(const roles *r, agent_id id, name role);

/* Those that it holds, in the order that it asked for them. NULL past the last. */
name roles_held(const roles *r, agent_id id, int index);

#endif
