/* All that one version of the scripts lets brains do: the modules, and each archetype's choice
 * of them. */
#ifndef SKULK_BRAIN_REPERTOIRE_H
#define SKULK_BRAIN_REPERTOIRE_H

#include "brain/node.h"

enum {
    MOST_SKILLS = 64,
    MOST_MONITORS = 4,
    DEEPEST_MODULE = 4 /* a skill, and three behaviors one inside another */
};

/* An archetype's own way of doing a shared behavior. */
typedef struct substitute {
    name shared;
    const node *own;
} substitute;

/* What an archetype says about thinking. */
typedef struct temperament {
    int skill_count, monitor_count, substitute_count;
    const node *skills[MOST_SKILLS], *monitors[MOST_MONITORS];
    const substitute *substitutes;
    transitions on;
} temperament;

typedef struct repertoire {
    const value *modules, *archetype_list;
    int node_count;
    const node *nodes;
    const temperament *archetypes;
    double level_fault_pause;
} repertoire;

/* NULL on a problem. */
const repertoire *repertoire_compile(const definitions *scripts);

/* NULL if there is none. Bots and level scripts are "bots/wander" and "levels/escape". */
const node *repertoire_find(const repertoire *all, node_kind kind, name id);

/* The behavior that an archetype runs when a state names `id`; NULL if there is none. */
const node *repertoire_behavior(const repertoire *all, const temperament *own, name id);

/* The node that runs inside this one: a module's first state, or a state's behavior; or NULL. */
const node *repertoire_child(const repertoire *all, const temperament *own, const node *parent);

#endif
