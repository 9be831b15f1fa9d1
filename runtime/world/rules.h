/* What the scripts say about bodies, factions and links. */
#ifndef SKULK_WORLD_RULES_H
#define SKULK_WORLD_RULES_H

#include "world/link_kinds.h"
#include "world/world.h"

enum { MOST_NOTICERS = 4 };

/* 0xRRGGBB, for tools. 0 leaves the choice to them. */
#define COLOR_FIELD(type) FIELD(type, color, FIELD_INT, .min = 0, .max = 0xffffff)

/* How tools draw it. */
typedef struct look_def {
    int color, corners;
    vec2 outline[SKULK_MOST_CORNERS];
} look_def;

/* An archetype's `rules`: its callbacks, or 0 for each that it lacks. */
typedef struct rule_hooks {
    int harm, may_open;
    const value *needs; /* callbacks by name; false takes an inherited one away */
} rule_hooks;

/* The `notice` of one of its monitors. */
typedef struct noticer {
    int function;
    name module;
} noticer;

typedef struct archetype_rules {
    name name, faction;
    bool playable;
    int think_period; /* ticks */
    double think_rate, cooldown, fault_pause;
    body_def body;
    look_def look;
    rule_hooks hooks;
    link_set links;         /* the kinds that it may use */
    const value *abilities; /* true or false, by name */
    int notice_count;
    noticer noticers[MOST_NOTICERS];
} archetype_rules;

/* The same relation is kept as a table, and as sets: whom each counts as allies and as enemies, and
 * who count it an enemy. */
struct faction_relations {
    uint8_t between[MOST_FACTIONS][MOST_FACTIONS];
    faction_set allies[MOST_FACTIONS], enemies[MOST_FACTIONS], hunted_by[MOST_FACTIONS];
};

void faction_relations_set(faction_relations *all, int faction, int toward, relation how);

struct world_rules {
    const value *archetype_list, *faction_list; /* positions in these are the indexes below */
    const archetype_rules *archetypes;
    link_kinds links;
    bool guards_doors;           /* some archetype has a `may_open` */
    faction_relations relations; /* as they start: the world has them as they are */
};

/* NULL on a problem. */
const world_rules *world_rules_compile(const definitions *scripts);

static inline const archetype_rules *world_archetype(const world *w, agent_id id) {
    return &w->rules->archetypes[world_agent(w, id)->archetype_index];
}

/* Whether some door may be barred to somebody. */
static inline bool world_guards_doors(const world *w) {
    return w->rules->guards_doors || w->locks.list.count > w->locks.link_locks;
}

/* NULL if it goes by its faction. */
const regard *world_own_regard(const world *w, agent_id id, agent_id other);

/* How one agent regards another. */
static inline relation world_relation(const world *w, const agent *self, const agent *other) {
    const regard *own = self->has_regards ? world_own_regard(w, self->id, other->id) : NULL;
    return own ? own->how
               : (relation)w->relations->between[self->faction_index][other->faction_index];
}

static inline bool world_is_suspicious(const world *w, const agent *self) {
    return w->rules->archetypes[self->archetype_index].notice_count > 0;
}

/* Whether one agent may become aware of another: its enemy, or any stranger if it is suspicious. */
static inline bool world_minds(const world *w, const agent *self, const agent *other) {
    relation how = world_relation(w, self, other);
    return how == RELATION_HOSTILE || (how == RELATION_NEUTRAL && world_is_suspicious(w, self));
}

/* The factions that may hold its allies, those whom it minds, and those who mind it. Each set can
 * be wider than the truth, so test whoever is found. */
static inline faction_set world_allies(const world *w, agent_id id) {
    const agent *a = world_agent(w, id);
    return a->has_regards ? ALL_FACTIONS : w->relations->allies[a->faction_index];
}

static inline faction_set world_minded(const world *w, agent_id id) {
    const agent *a = world_agent(w, id);
    if (a->has_regards) return ALL_FACTIONS;
    return world_is_suspicious(w, a) ? ~w->relations->allies[a->faction_index]
                                     : w->relations->enemies[a->faction_index];
}

static inline faction_set world_minders(const world *w, agent_id id) {
    return w->relations->hunted_by[world_agent(w, id)->faction_index] | w->watchful;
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
