/* Paths from the game's own navmesh, for agents whose steering has `ask_game`. */
#ifndef SKULK_MOVEMENT_GAME_PATHS_H
#define SKULK_MOVEMENT_GAME_PATHS_H

#include "movement/traveller.h"

typedef enum game_verdict { GAME_SILENT, GAME_HAS_PATH, GAME_HAS_NONE } game_verdict;

/* Leaves the path in the requests' `found`. A bad answer is reported, and counts as silence. */
game_verdict game_paths_ask(steering *s, int slot, place goal);

#endif
