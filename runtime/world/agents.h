/* The roster: adding, finding and removing agents. */
#ifndef SKULK_WORLD_AGENTS_H
#define SKULK_WORLD_AGENTS_H

#include "world/rules.h"
#include "world/spatial.h"
#include "world/spawn.h"

extern const system_type AGENTS_SYSTEM; /* its self is the world */

/* These two change the roster alone. The sim tells the other systems. */
agent_id agents_add(world *w, const spawn *from);
void agents_remove(world *w, agent_id id);

/* The slot that agents_add() will use. */
int agents_next_slot(world *w);

/* NOBODY if there is none. */
agent_id agents_find(const world *w, const char *text);
agent_id agents_first_playable(const world *w);

/* Reads the agent that a command's key names. A key that is left out is NOBODY, unless required. */
bool agents_read(const world *w, const reader *in, const value *arguments, const char *key,
                 bool required, agent_id *id);

/* The nearest place to `at` where a body of this radius fits; `at` itself if there is none. */
place agents_clear_place(const world *w, place at, double radius);

/* Whether a place is within `arm` metres of a body's centre, with no barrier between them at the
 * height of its chest, standing. Everything that is done by hand asks this. */
bool agents_can_touch_place(const world *w, agent_id id, place at, double arm);

/* The same for another agent, who must be alive and have a body. */
bool agents_can_touch(const world *w, agent_id id, agent_id other, double arm);

/* The nearest living enemy that it can touch; or NOBODY. `near` is storage. */
agent_id agents_foe_within(world *w, agent_id id, double arm, neighbour_list *near);

/* Uses the nearest of the level's named points within reach: posts "used", with its name in
 * `detail`. Gives the name, or NULL if there is none. */
name agents_use_point(world *w, agent_id id, double arm);

#endif
