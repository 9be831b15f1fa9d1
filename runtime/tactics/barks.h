/* Speech. Scripts ask for a kind of bark; this decides whether and when it is said, and in which
 * words. Those within earshot of each other take turns, and nothing but its own sound, if it has
 * one, and the event "bark_ended" can change what anybody does. */
#ifndef SKULK_TACTICS_BARKS_H
#define SKULK_TACTICS_BARKS_H

#include "world/world.h"

typedef struct barks barks;

extern const system_type BARKS_SYSTEM;

barks *barks_create(world *w);

/* Fail, with a problem, for a kind or a voice that barks.lua lacks, or a subject too long for
 * one of the lines. */
bool barks_check(const barks *all, name kind, name subject, problem *out);
bool barks_check_voice(const barks *all, const char *voice, problem *out);

/* Gives the reason why it will not be said; or NULL, if it is being said or is waiting its turn.
 * Then exactly one "bark_ended" follows, whose amount is the share that was said. A `subject`
 * takes the place of the "{}" in a line. */
const char *barks_say(barks *all, agent_id id, name kind, name subject);

/* Lays a voice over the archetype's, for the kinds that have lines in it. NULL takes it off. */
void barks_set_voice(barks *all, agent_id id, name voice);

#endif
