/* The one way in which anybody loses health. The victim's archetype has the last word on what a
 * harm costs, in its `rules.harm`.
 *
 * Events: "died". The senses tell of any other harm. The host alone gets "hit" and
 * "damage_proposed" (`detail` is the kind). */
#ifndef SKULK_COMBAT_HARM_H
#define SKULK_COMBAT_HARM_H

#include "world/world.h"

typedef struct harm {
    name kind;   /* "shot", "blow", or a word of the designer's own */
    name detail; /* which weapon, item, affliction or cloud; may be NULL */
    double amount;
    agent_id by; /* may be nobody, or gone */
    place at;    /* where it is felt to come from; the victim's own place for nowhere */
} harm;

/* The kind that an entry of the scripts gives its damage, or else the usual one. */
static inline name harm_kind(const world *w, name given, const char *usual) {
    return given ? given : world_name(w, usual);
}

/* One that comes from where `by` stands, or from nowhere if that is nobody. */
harm harm_from(const world *w, agent_id victim, agent_id by, name kind, double amount);

/* False if the victim is dead already, or its rule refuses. Of a body that the game moves, it only
 * tells the game what the rule made of it. */
bool harm_deal(world *w, agent_id victim, harm dealt);

/* Only asks the victim's rule. */
bool harm_is_allowed(world *w, agent_id victim, harm dealt);

/* Gives back health, up to what the body started with. Returns how much. */
double harm_heal(world *w, agent_id id, double amount);

/* The game's own. To a body that it moves, this is its answer to such news, and so is final. */
void harm_impose(world *w, agent_id victim, harm dealt);

#endif
