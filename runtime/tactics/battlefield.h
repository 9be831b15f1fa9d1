/* What tactical questions are asked against: the systems that know how a fight stands. */
#ifndef SKULK_TACTICS_BATTLEFIELD_H
#define SKULK_TACTICS_BATTLEFIELD_H

#include "movement/steering.h"
#include "tactics/combat_vector.h"
#include "tactics/exposure.h"

typedef struct posts posts;
typedef ARRAY(span) span_list;

typedef struct battlefield {
    world *world;
    const knowledge *knowledge;
    exposure *exposure;
    const combat_vectors *vectors;
    weapons *weapons;
    const lights *lights;
    steering *steering;
    posts *posts;
} battlefield;

/* Whether an agent, crouching at a place, would be safe from the shots of its target and of every
 * other enemy that it has fresh news of, wherever it believes they are. */
bool battlefield_shelters(const battlefield *scene, agent_id id, place at);

/* Replaces `lines` with the lines of fire of an agent's allies: those of raised weapons and, if
 * `with_posts`, those that they will have when they peek from the cover that they hold. */
void battlefield_lines_of_fire(const battlefield *scene, agent_id id, bool with_posts,
                               span_list *lines);

#endif
