/* What the scripts say about bodies and factions. */
#ifndef SKULK_WORLD_RULES_H
#define SKULK_WORLD_RULES_H

#include "world/world.h"

enum { MOST_FACTIONS = 64 };

typedef enum relation { RELATION_NEUTRAL, RELATION_ALLY, RELATION_HOSTILE } relation;
extern const char *const RELATION_WORDS[];

typedef struct archetype_rules {
    name name, faction;
    bool playable;
    body_def body;
} archetype_rules;

struct world_rules {
    const value *archetype_list, *faction_list; /* positions in these are the indexes below */
    const archetype_rules *archetypes;
    uint8_t relations[MOST_FACTIONS][MOST_FACTIONS];
};

/* NULL on a problem. */
const world_rules *world_rules_compile(const definitions *scripts);

static inline const archetype_rules *world_archetype(const world *w, agent_id id) {
    return &w->rules->archetypes[world_agent(w, id)->archetype_index];
}

/* How one agent regards another. */
static inline relation world_relation(const world *w, const agent *self, const agent *other) {
    return (relation)w->rules->relations[self->faction_index][other->faction_index];
}

/* Whether an agent counts another, and not itself, as an ally. */
static inline bool world_are_comrades(const world *w, agent_id id, agent_id other) {
    return other != id &&
           world_relation(w, world_agent(w, id), world_agent(w, other)) == RELATION_ALLY;
}

#endif
