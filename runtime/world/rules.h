/* What the scripts say about bodies, factions and links. */
#ifndef SKULK_WORLD_RULES_H
#define SKULK_WORLD_RULES_H

#include "world/link_kinds.h"
#include "world/world.h"

enum { MOST_FACTIONS = 64 };

/* 0xRRGGBB, for tools. 0 leaves the choice to them. */
#define COLOR_FIELD(type) FIELD(type, color, FIELD_INT, .min = 0, .max = 0xffffff)

typedef enum relation { RELATION_NEUTRAL, RELATION_ALLY, RELATION_HOSTILE } relation;
extern const char *const RELATION_WORDS[];

/* How tools draw it. */
typedef struct look_def {
    int color, corners;
    vec2 outline[SKULK_MOST_CORNERS];
} look_def;

/* An archetype's `rules`: its callbacks, or 0 for each that it lacks. */
typedef struct rule_hooks {
    int harm, may_open;
} rule_hooks;

typedef struct archetype_rules {
    name name, faction;
    bool playable;
    body_def body;
    look_def look;
    rule_hooks hooks;
    link_set links; /* those that it may use */
} archetype_rules;

/* A bit for each faction's index. */
typedef uint64_t faction_set;
#define ALL_FACTIONS (~(faction_set)0)

struct world_rules {
    const value *archetype_list, *faction_list; /* positions in these are the indexes below */
    const archetype_rules *archetypes;
    link_kinds links;
    bool guards_doors; /* some archetype has a `may_open` */
    uint8_t relations[MOST_FACTIONS][MOST_FACTIONS];
    /* The same as sets: whom each counts as allies and as enemies, and who count it an enemy. */
    faction_set allies[MOST_FACTIONS], enemies[MOST_FACTIONS], hunted_by[MOST_FACTIONS];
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

static inline faction_set world_allies(const world *w, agent_id id) {
    return w->rules->allies[world_agent(w, id)->faction_index];
}

static inline faction_set world_enemies(const world *w, agent_id id) {
    return w->rules->enemies[world_agent(w, id)->faction_index];
}

static inline faction_set world_hunted_by(const world *w, agent_id id) {
    return w->rules->hunted_by[world_agent(w, id)->faction_index];
}

/* Whether an agent counts another, and not itself, as an ally. */
static inline bool world_are_comrades(const world *w, agent_id id, agent_id other) {
    return other != id &&
           world_relation(w, world_agent(w, id), world_agent(w, other)) == RELATION_ALLY;
}

/* Whether an agent is playable, or a comrade of `player`, who may be nobody. */
static inline bool world_sides_with(const world *w, agent_id id, agent_id player) {
    return world_archetype(w, id)->playable || (player && world_are_comrades(w, id, player));
}

/* What the player's side sees and thinks would be mistaken for the enemy's, so it is drawn only for
 * an agent that is being watched. */
static inline bool world_shows_mind(const world *w, const canvas *out, agent_id id) {
    return id == w->watched || !world_sides_with(w, id, out->player);
}

#endif
