/* Draws a map's cells, at a cost bounded by the size of the frame and not of the map. */
#ifndef SKULK_VIEWER_STAGE_TERRAIN_H
#define SKULK_VIEWER_STAGE_TERRAIN_H

#include "tools/viewer/stage/camera.h"

/* The map without any margin of solid wall or open air beyond the first cell. */
extent terrain_extent(const skulk_map *map);

/* Takes in what another storey has. */
extent terrain_widen(const skulk_map *map, extent others);

/* The heights between which a storey's floor is shaded, in centimetres above its own. */
typedef struct relief {
    int lowest, highest;
} relief;

/* Reads every cell, if the floor is uneven. */
relief terrain_relief(const skulk_map *map);

/* Sets the height of the floor at a point. False over open air, and off the map. */
bool terrain_floor(const skulk_map *map, skulk_point at, double *z);

/* Whether the cell at a point can be walked on. */
bool terrain_can_walk(const skulk_map *map, skulk_point at);

/* What can be walked on, which lies under the overlays. Open air is left as it is. */
void terrain_draw_ground(painter *out, const camera *eye, const skulk_map *map, relief shades);

/* Only where it has a floor, in one faint colour. */
void terrain_draw_trace(painter *out, const camera *eye, const skulk_map *map);

/* Walls, low cover and windows, which stand over them. */
void terrain_draw_obstacles(painter *out, const camera *eye, const skulk_map *map);

#endif
