/* Darkness, lamplight and flashlights. What they do to sight is for the senses to say. */
#ifndef SKULK_SENSES_LIGHTS_H
#define SKULK_SENSES_LIGHTS_H

#include "world/world.h"

typedef struct lights lights;

extern const system_type LIGHTS_SYSTEM;

lights *lights_create(world *w);

/* From 0 to 1, flashlights aside: the level's own light, or that of the darkest group that holds
 * the place, and what the lamps add. */
double lights_level(const lights *all, place at);

/* The part of that which is owed to lamps, and to groups that are lit like one. */
double lights_added(const lights *all, place at);

/* The level for a body, which its own flashlight lights fully. */
double lights_on_body(const lights *all, agent_id id);

/* Whether the level has lamps, or a `light` of its own. */
bool lights_matter(const lights *all);

/* A flashlight points along the gaze, and goes out when its holder dies. */
void lights_switch(lights *all, agent_id id, bool on);
bool lights_on(const lights *all, agent_id id);

/* Whether an agent's flashlight is on and, held at `eye` along the unit vector `gaze`, would light
 * a place if no cell were in the way. */
bool lights_beam_covers(const lights *all, agent_id id, place eye, vec2 gaze, place at);

/* Where the middle of its beam falls: just short of a wall, or at the end of its range. */
place lights_beam_end(const lights *all, agent_id id);

#endif
