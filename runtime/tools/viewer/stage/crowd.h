/* The agents in a part of the window, as dots: cheap enough for there to be thousands. */
#ifndef SKULK_VIEWER_STAGE_CROWD_H
#define SKULK_VIEWER_STAGE_CROWD_H

#include "tools/viewer/scene.h"

/* Visits the agents that are not hidden. Those whom a floor covers are hidden unless they are
 * within a storey of the shown one, or selected, or in the player's sight. Only one can be in use
 * at a time. */
typedef struct crowd {
    dot current;

    scene *view;
    camera eye;
    const skulk_speck *specks;
    int count, next;
    bool limited; /* to the player's side, and what can be seen from `player` */
    skulk_place player;
    bool has_player;
    const char *faction; /* the current one's, to save looking up the same again */
} crowd;

/* Those whose bodies overlap an area. */
crowd crowd_in(scene *view, rect area);

/* Moves on to the next one, or the first. False past the last. */
bool crowd_next(crowd *each);

/* The agent under the mouse, or nobody. */
skulk_agent crowd_pointed_at(scene *view);

/* Sets `*z` if a living agent that the player can see, and that is not on its side, is drawn at a
 * point. */
void crowd_enemy_height(scene *view, point at, double *z);

#endif
