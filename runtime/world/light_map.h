/* The light that the lamps cast on each cell. A cell is worked out when it is first asked about,
 * and kept until something near it changes. Storage covers only the ground that lamps can reach. */
#ifndef SKULK_WORLD_LIGHT_MAP_H
#define SKULK_WORLD_LIGHT_MAP_H

#include "world/world.h"

/* Light is measured this far above the floor, which is just over low cover. */
#define LIT_HEIGHT 1.2

typedef struct light_page light_page;

/* Set `world`, then reset it. */
typedef struct light_map {
    const world *world;
    int across, down;     /* squares of cells, in a storey */
    ARRAY(int) directory; /* for each square of each storey, its page's number from 1, or 0 */
    ARRAY(light_page) pages;
    ARRAY(int) reaching; /* the lamps of each page, page after page */
    ARRAY(bool) shining; /* by lamp */
    int64_t work;        /* cells forgotten and rays cast so far */
} light_map;

/* Fits it to the world's cells and lamps, with all of those dark. */
void light_map_reset(light_map *map);

void light_map_shine(light_map *map, int index, bool shining);
void light_map_cell_changed(light_map *map, cell at);

/* From 0 to 1, for the cell under a place. Takes any place at all. */
double light_map_at(light_map *map, place at);

/* The metres above its place at which a lamp hangs: its `height`, or just under the ceiling. */
double lamp_height(const world *w, const lamp *hung);

#endif
