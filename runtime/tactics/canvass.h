/* Canvassing: looking over the ground round one spot with a fixed set of moves, such as a game has
 * animations for. A small grid records what has been faced, and the next move is the one that would
 * face the most of the rest. A canvass ends with the skill that began it. */
#ifndef SKULK_TACTICS_CANVASS_H
#define SKULK_TACTICS_CANVASS_H

#include "world/world.h"

enum { MOST_MOVES = 16 };

typedef struct canvasses canvasses;

extern const system_type CANVASS_SYSTEM;

/* bindings/types/canvass.lua explains these two. */
typedef struct canvass_move {
    name name;
    double turn, advance, look, arc, seconds;
} canvass_move;

typedef struct canvass_terms {
    int move_count;
    canvass_move moves[MOST_MOVES];
    double repeats, whim;
} canvass_terms;
extern const field CANVASS_TERMS_FIELDS[];

/* Where a move ends. */
typedef struct canvass_pose {
    place at;
    double facing, gaze;
} canvass_pose;

canvasses *canvasses_create(world *w);

/* Lays a new grid round the agent. Cells outside the circle, in walls or hidden by walls start as
 * seen. This and the rest add to the world's work. */
void canvasses_begin(canvasses *all, agent_id id, double radius);

bool canvasses_has(const canvasses *all, agent_id id);

/* ---- For an agent that is canvassing ---- */

/* Marks the cells within `arc` degrees across its gaze. Returns the share of the grid's open cells
 * that are now seen. */
double canvasses_look(canvasses *all, agent_id id, double arc);

/* The index of the best move that stays in the circle and out of walls, which then counts as just
 * used; or -1 if there is none, or all is seen. */
int canvasses_choose(canvasses *all, agent_id id, const canvass_terms *terms, canvass_pose *end);

/* A random one of the cells that are still unseen. False if there is none. */
bool canvasses_random_cell(canvasses *all, agent_id id, place *at);

#endif
