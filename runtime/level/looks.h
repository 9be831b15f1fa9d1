/* How the characters of a level's own legend are drawn. */
#ifndef SKULK_LEVEL_LOOKS_H
#define SKULK_LEVEL_LOOKS_H

#include "grid/grid.h"
#include "skulk/tools.h"

enum { LOOK_COLOR_COUNT = 10 };

/* Those that are dealt to characters which choose none. */
extern const int LOOK_COLORS[LOOK_COLOR_COUNT];

/* Fills in `looks` from `kinds`, and from what the legend says. */
void looks_choose(const grid *map, skulk_map *out);

#endif
