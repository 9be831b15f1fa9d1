/* Exposure maps: the cells that a faction's enemies can see now, and those that a target can.
 *
 * A faction's map is kept in square tiles, and only where somebody has lately asked. Each tile
 * takes its turn to be refreshed, so an answer may be as old as the `refresh` in settings.lua. */
#ifndef SKULK_TACTICS_EXPOSURE_H
#define SKULK_TACTICS_EXPOSURE_H

#include "grid/bit_window.h"
#include "tactics/knowledge.h"

typedef struct exposure exposure;

extern const system_type EXPOSURE_SYSTEM;

typedef enum stance { STANCE_STANDING, STANCE_CROUCHING } stance;

/* Where an agent's eyes are, or were, and the way they point. */
typedef struct viewpoint {
    place at;
    vec2 gaze;
    double height; /* above `at` */
} viewpoint;

exposure *exposure_create(world *w, senses *perception, knowledge *known);

viewpoint viewpoint_of(const body *b);

/* What the maps are made of: whether an agent would see a point, by the rules of sight. */
bool exposure_sees(const exposure *all, agent_id id, const viewpoint *from, place at,
                   double height);

/* The height of the head that the maps look for. */
double exposure_height(const exposure *all, stance pose);

typedef struct cell_exposure {
    bool standing, crouching; /* whether such a body would be seen there */
    bool ever; /* whether a crouching one would have been, at any time since the tile was made */
} cell_exposure;

/* To any of an agent's enemies, of the centre of the cell that holds `at`. Adds to the world's
 * work. */
cell_exposure exposure_to_enemies(exposure *all, agent_id id, place at);

/* The cells in which a standing body could be seen by whoever an agent is after, from where the
 * agent believes that one to be, whichever way it turns. NULL if it believes nothing. It lasts
 * until the next call, and is for flat levels only. Adds to the world's work. */
const bit_window *exposure_to_target(exposure *all, agent_id id);

/* The same for one cell on any level, at the cost of one ray. False if it believes nothing. */
bool exposure_target_sees(const exposure *all, agent_id id, place at, stance pose);

#endif
