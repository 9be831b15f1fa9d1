/* A native level's legend and map. */
#ifndef SKULK_LEVEL_CELLS_H
#define SKULK_LEVEL_CELLS_H

#include "level/level.h"

/* What an entry of a legend can have. */
extern const field LEGEND_FIELDS[];

/* Whether a character means something with no legend, and what. Any other gives floor. */
bool cells_is_standard(int symbol);
const terrain *cells_standard(int symbol);

/* The standard characters, and those that the level adds. `added` may be NULL. */
bool cells_read_legend(const reader *in, const value *added, terrain *legend);

/* Fills in the size and symbols of `out`, whose legend must be set. */
bool cells_read_map(const reader *in, arena *pool, const value *map, grid_def *out);

#endif
