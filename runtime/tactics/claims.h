/* What the files of the coordinator share: who has asked for which role, and how that stands. */
#ifndef SKULK_TACTICS_CLAIMS_H
#define SKULK_TACTICS_CLAIMS_H

#include "tactics/roles.h"

typedef enum scope { SCOPE_SQUAD, SCOPE_GROUP, SCOPE_DISTURBANCE, SCOPE_TARGET, SCOPE_PAIR } scope;

/* An entry of roles.lua. */
typedef struct role_def {
    int cap;
    scope scope;
    double ballot; /* seconds */
    int fitness;
} role_def;

typedef struct role_rules {
    const value *list;
    const role_def *defs;
} role_rules;

/* In order of precedence for a place. */
typedef enum standing { HELD, GRANTED, ASKING, OUTRANKED, UNFIT } standing;

typedef struct claim {
    name role;
    standing standing;
    bool asked;     /* since the last ballot */
    int since;      /* when it was granted */
    agent_id rival; /* who has the place that it wanted */
    uint64_t scope; /* the one it was last counted in */

    /* While a ballot is being counted. */
    bool running; /* it had asked when the ballot closed, and has had no answer */
    bool weighed;
    double fitness;
} claim;

typedef struct claimant {
    ARRAY(claim) claims;
} claimant;

typedef struct ballot {
    name role;
    int closes;
    bool closed; /* the count has begun, and goes on over as many ticks as it needs */
} ballot;

typedef struct contender {
    agent_id id;
    claim *claim;
} contender;

struct roles {
    world *world;
    senses *senses;
    const callbacks *scripts;
    const role_rules *rules;
    ARRAY(claimant) slots;
    ARRAY(ballot) ballots;
    ARRAY(int) claimants; /* the slots that have any claim, in order */
    ARRAY(contender) contenders;

    name unfit_for; /* the role that the watched agent was last unfit for, and why */
    problem unfit_because;
};

/* NULL for a role that a reload has taken away. */
static inline const role_def *role_def_of(const roles *r, name role) {
    int index = value_index(r->rules->list, role);
    return index < 0 ? NULL : &r->rules->defs[index];
}

/* ---- claims.c ---- */

/* NULL if there is none. */
claim *claims_find(const roles *r, int slot, name role);
claim *claims_make(roles *r, int slot, name role);
void claims_drop(roles *r, int slot, const claim *dropped);

/* Agents compete for a role's places only with those that have the same key. */
uint64_t claims_scope(const roles *r, agent_id id, const role_def *def);

/* ---- ballots.c ---- */

void ballots_open(roles *r, name role);
void ballots_close_due(roles *r);

/* For a role with no ballot: grants it to a claim there and then, if a place is free. */
void ballots_decide_now(roles *r, agent_id id, const role_def *def, claim *asking);

#endif
