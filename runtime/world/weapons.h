/* Guns: holding, aiming, firing, reloading and dropping them. */
#ifndef SKULK_WORLD_WEAPONS_H
#define SKULK_WORLD_WEAPONS_H

#include "world/items.h"

typedef struct weapons weapons;

extern const system_type WEAPONS_SYSTEM;

/* The line along which a raised weapon points, as far as what it is aimed at. */
typedef struct line_of_fire {
    agent_id shooter;
    vec2 from, to;
} line_of_fire;

weapons *weapons_create(world *w, sounds *noises, items *things);

/* Those of everybody whose weapon is raised, in order of slot. They last until the next call. */
const line_of_fire *weapons_lines_of_fire(weapons *all, int *count);

/* The tick of an agent's latest shot; 0 if it has never fired. */
int weapons_last_shot(const weapons *all, agent_id id);

bool weapons_aiming(const weapons *all, agent_id id);

/* Lowers the weapon, as when a skill ends. */
void weapons_lower(weapons *all, agent_id id);

/* Whether a body like this one, crouching at `at`, is safe from a standing shooter at `threat`. */
bool weapons_sheltered(const world *w, const body_def *def, vec2 at, vec2 threat);

#endif
