/* What the files of the weapons share. */
#ifndef SKULK_COMBAT_ARMORY_H
#define SKULK_COMBAT_ARMORY_H

#include "base/curve.h"
#include "combat/weapons.h"
#include "world/rules.h"
#include "world/spatial.h"

enum { TRACER_TICKS = 12 };

/* An entry of weapons.lua. Spreads are degrees to either side of the aim. */
typedef struct weapon_def {
    curve damage; /* by the metres to the victim */
    name damage_kind;
    double range;
    int pellets, magazine, spare;
    double interval, reload_time, raise_time;
    double spread, hasty_spread, moving_spread, settle_time, kick;
    name sound;
    double carry;
    const value *data;
} weapon_def;

/* An archetype's `shooting`. scripts/defaults.lua explains each field. */
typedef struct shooting_def {
    double accuracy, arc, ally_margin, ally_lead;
    double vulnerability, cover_reach, near_miss;
} shooting_def;

typedef struct weapon_rules {
    const value *list;
    const weapon_def *kinds;
    const weapon_def **kinds_for; /* by archetype: as they are in its hands */
    const shooting_def *archetypes;
    double widest_miss; /* of any archetype */
} weapon_rules;

/* What one agent holds. */
typedef struct gun {
    name kind; /* NULL for nothing; otherwise one that the rules have */
    int rounds, spare;
    int ready, reloaded, last_shot; /* ticks; `reloaded` is 0 unless a reload is under way */
    bool raised;
    place aim;
    double settled; /* from 0, just raised, to 1 */
} gun;

/* A round that has been fired, and has yet to fly. */
typedef struct discharge {
    agent_id shooter;
    name kind;
    place aim;
    double spread;
    double harm; /* scales its damage */
} discharge;

typedef struct tracer {
    int until;
    agent_id shooter;
    place from, to;
} tracer;

struct weapons {
    world *world;
    items *items;
    const weapon_rules *rules;
    ARRAY(gun) slots;
    ARRAY(discharge) discharges;

    ARRAY(agent_id) raised; /* in order of slot */
    ARRAY(line_of_fire) lines;
    neighbour_list near;    /* the shot in flight */
    neighbour_list at_risk; /* one that is being weighed, perhaps by a rule that the other calls */
    ARRAY(tracer) tracers;  /* only for drawing */
};

static inline gun *gun_of(const weapons *all, agent_id id) {
    return &all->slots.items[slot_of(id)];
}

/* NULL for no kind, an item's, or one that a reload has taken away. */
static inline const weapon_def *weapon_named(const weapons *all, name kind) {
    int index = kind ? value_index(all->rules->list, kind) : -1;
    return index < 0 ? NULL : &all->rules->kinds[index];
}

/* The same, as it is in an agent's hands. */
static inline const weapon_def *weapon_for(const weapons *all, agent_id id, name kind) {
    int index = kind ? value_index(all->rules->list, kind) : -1;
    return index < 0 ? NULL
                     : &all->rules->kinds_for[world_agent(all->world, id)->archetype_index][index];
}

static inline const shooting_def *shooting_of(const weapons *all, agent_id id) {
    return &all->rules->archetypes[world_agent(all->world, id)->archetype_index];
}

/* NULL on a problem. */
const weapon_rules *weapon_rules_compile(const definitions *scripts);

/* Whether the `weapon` of an archetype or a spawn is left out, false, or a kind in `list`. */
bool weapon_choice_check(const value *list, const value *choice, problem *out);

/* Degrees to either side that a shot of this agent's might stray just now. It must hold a weapon.
 * One that is lowered counts as settled. */
double gun_spread(const weapons *all, agent_id id);

/* Lets a round fly, and hurts whoever it hits. */
void shots_fly(weapons *all, const discharge *round);

void weapons_draw_lying(const weapons *all, canvas *out);

#endif
