/* What each agent knows: where it believes its enemies are, and its scripts' own facts.
 *
 * News goes at once to the allies near whoever has it first, and at intervals to all those in the
 * same group. Newer replaces older. An agent that is told of something new gets the event "told",
 * whose `other` is the enemy or whose `detail` is the fact's key. */
#ifndef SKULK_TACTICS_KNOWLEDGE_H
#define SKULK_TACTICS_KNOWLEDGE_H

#include "senses/senses.h"

typedef struct knowledge knowledge;

extern const system_type KNOWLEDGE_SYSTEM;

/* A place and a time. A belief is a fact with no key, about where an enemy was. */
typedef struct fact {
    name key;
    agent_id about; /* may be nobody, if there is a key */
    int tick;       /* when its source had it */
    bool crouching;
    place at;
    union {
        vec2 velocity; /* of a belief */
        struct {       /* of a fact with a key; they are a script's own */
            name detail;
            double amount;
        };
    };
} fact;

knowledge *knowledge_create(world *w, senses *perception);

/* NULL if it knows of none. Any fact that is given out lasts until somebody next learns one. */
const fact *knowledge_find(const knowledge *all, agent_id id, name key, agent_id about);

/* Who first had a fact that the agent knows. */
agent_id knowledge_source(const knowledge *all, agent_id id, const fact *known);

/* Of the living enemies that it knows of, the one with the newest news; the nearest among equals.
 * NULL if there is none. */
const fact *knowledge_enemy(const knowledge *all, agent_id id);

/* Whether there is one. */
bool knowledge_has_enemy(const knowledge *all, agent_id id);

/* Where it believes its target is; with none that it knows of, the same as knowledge_enemy(). */
const fact *knowledge_target(const knowledge *all, agent_id id);

/* The nearest by what it believes, when each second of age counts as `staleness` metres more, and
 * being its target as `loyalty` metres fewer. NOBODY if it knows of no living enemy. */
agent_id knowledge_nearest_enemy(const knowledge *all, agent_id id, double staleness,
                                 double loyalty);

/* The agent is the source of a fact, as of now, and passes it on in the next tick. */
void knowledge_learn(knowledge *all, agent_id id, fact news);

/* Whether it has any belief or fact. */
bool knowledge_any(const knowledge *all, agent_id id);

/* Walks over its beliefs and facts: start `cursor` at 0. NULL past the last. */
const fact *knowledge_next(const knowledge *all, agent_id id, int *cursor);

/* The same, for its beliefs about living enemies alone. */
const fact *knowledge_next_enemy(const knowledge *all, agent_id id, int *cursor);

/* How many it keeps, with those that it has forgotten. */
int knowledge_count(const knowledge *all, agent_id id);

/* To call before and after relations change. Nobody goes on hunting one who is no longer its enemy.
 */
void knowledge_note_enemies(knowledge *all);
void knowledge_forget_former_enemies(knowledge *all);

/* It takes no more notice of this fact, until there is newer. */
void knowledge_forget(knowledge *all, agent_id id, name key, agent_id about);

#endif
