/* A level's `map`, or its `storeys`. */
#ifndef SKULK_LEVEL_STOREYS_H
#define SKULK_LEVEL_STOREYS_H

#include "world/map.h"

extern const field WRITTEN_STOREY_FIELDS[];

/* `common` has the cell size, the legend and the step. The cells go in `pool`. */
bool storeys_read(const reader *in, arena *pool, const value *tree, grid_def common, map_def *out);

/* A reader that puts a place with no height on the lowest floor there. */
reader storeys_reader(const reader *in, const map_def *map);

/* What is underfoot at a place on the map, where some storey has a floor within a step of it; or
 * NULL. */
const terrain *storeys_underfoot(const map_def *map, place at);

#endif
