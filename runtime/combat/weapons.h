/* Guns: holding, aiming, firing, reloading and dropping them. Scripts aim and pull the trigger;
 * the shots fly when this system steps, once the bodies have moved.
 *
 * Events: "weapon_reloaded", "ran_dry" and "picked_up" (`detail` is the weapon), and "shot_at"
 * (`other` fired, from `at`). The host alone gets "shot" (it ended `at`, in `other` if in anybody).
 */
#ifndef SKULK_COMBAT_WEAPONS_H
#define SKULK_COMBAT_WEAPONS_H

#include "combat/items.h"
#include "world/space.h"

typedef struct weapons weapons;

extern const system_type WEAPONS_SYSTEM;

/* The line along which a raised weapon points, as far as what it is aimed at. */
typedef struct line_of_fire {
    agent_id shooter;
    place from, to;
} line_of_fire;

/* The weapon that an agent holds. */
typedef struct weapon_state {
    name kind;
    int rounds, magazine, spare;
    double range;
    double reloading; /* the share of a reload that is still to do; 0 if there is none */
    const value *data;
} weapon_state;

/* Why a trigger was not pulled, or why a shot is not worth taking. */
typedef enum shot_refusal {
    SHOT_ALLOWED,
    SHOT_UNARMED,
    SHOT_NOT_AIMING,
    SHOT_RELOADING,
    SHOT_EMPTY,
    SHOT_NOT_READY,
    SHOT_OUT_OF_RANGE,
    SHOT_BLOCKED,
    SHOT_ALLY_IN_THE_WAY
} shot_refusal;
extern const char *const SHOT_REFUSAL_WORDS[];

weapons *weapons_create(world *w, items *things);

/* False if it holds none. */
bool weapons_held(const weapons *all, agent_id id, weapon_state *out);

/* Whether it holds a weapon that has any ammunition. */
bool weapons_armed(const weapons *all, agent_id id);

/* ---- Aiming and firing ---- */

/* Raises the weapon, if it has one, or moves its aim. The body does not turn. */
void weapons_aim(weapons *all, agent_id id, place at);

/* Lowers the weapon, as when a skill ends. A reload goes on. */
void weapons_lower(weapons *all, agent_id id);

bool weapons_aiming(const weapons *all, agent_id id);

/* Those of everybody whose weapon is raised, in order of slot. They last until the next call. */
const line_of_fire *weapons_lines_of_fire(weapons *all, int *count);

/* One pull of the trigger. An ally in the way does not stop it, but is a glitch. `harm` scales the
 * damage; at 0 the shot flies through everybody. */
shot_refusal weapons_fire(weapons *all, agent_id id, double harm);

/* Adds spare rounds to the weapon that it holds. Returns how many. */
int weapons_supply(weapons *all, agent_id id, int rounds);

/* The tick of an agent's latest shot; 0 if it has never fired. */
int weapons_last_shot(const weapons *all, agent_id id);

/* False if it has nothing to load, no room for it, or is reloading already. */
bool weapons_reload(weapons *all, agent_id id);

/* Whether an agent, standing up at `from`, could hit a standing chest at `at`, with no risk to an
 * ally wherever the shot might stray. */
shot_refusal weapons_check_shot(weapons *all, agent_id id, place from, place at);

/* The line of a shot by such a body, standing, at another. */
space_line weapons_line_between(const body_def *def, place from, place to);

/* Whether a body like this one, crouching at `at`, is safe from a standing shooter at `threat`.
 * `def` must be an archetype's own. */
bool weapons_sheltered(const world *w, const body_def *def, place at, place threat);

/* ---- On the ground ---- */

/* Leaves the weapon where the agent stands, with its ammunition. False if it holds none. */
bool weapons_drop(weapons *all, agent_id id);

/* The nearest within `range` that has ammunition and that the agent can walk to; or NULL. */
const item *weapons_find(const weapons *all, agent_id id, double range);

/* Takes the nearest within reach that has ammunition, and drops its own; one of the same kind gives
 * its ammunition instead. Gives the kind, or NULL. */
name weapons_take(weapons *all, agent_id id, double reach);

#endif
