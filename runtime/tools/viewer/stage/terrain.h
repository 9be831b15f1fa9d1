/* Draws a map's cells, at a cost bounded by the size of the frame and not of the map. */
#ifndef SKULK_VIEWER_STAGE_TERRAIN_H
#define SKULK_VIEWER_STAGE_TERRAIN_H

#include "tools/viewer/stage/camera.h"

/* The map without any margin of solid wall beyond the first cell. Reads every cell. */
extent terrain_extent(const skulk_map *map);

/* What can be walked on, which lies under the overlays. */
void terrain_draw_ground(painter *out, const camera *eye, const skulk_map *map);

/* Walls, low cover and windows, which stand over them. */
void terrain_draw_obstacles(painter *out, const camera *eye, const skulk_map *map);

#endif
