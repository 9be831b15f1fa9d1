/* Where a path can turn next (jump point search, after Harabor and Grastien). Optimal paths need
 * turn only beside corners, so a node's successors are the jump points that straight and diagonal
 * runs from it come to. What a scan finds depends on the map alone, and not on any goal. */
#ifndef SKULK_GRID_JUMP_SCAN_H
#define SKULK_GRID_JUMP_SCAN_H

#include "grid/nav_layer.h"

/* A diagonal that has gone this far, or found this many jumps, ends in a jump of its own. That
 * bounds a scan, and often spares the rest of a diagonal that leads away from the goal. */
enum { LONGEST_DIAGONAL = 64, JUMPS_PER_DIAGONAL = 6 };

/* A diagonal's last step can find one jump too many, and then there is its own. */
enum { MOST_JUMPS = 4 + 4 * (JUMPS_PER_DIAGONAL + 2), MOST_POCKETS = 32 };

/* Diagonal steps, then straight ones. */
typedef struct jump {
    footfall to;
    uint32_t cost;
} jump;

/* A jump point whose turns soon come to dead ends. Runs pass over it, since it matters only
 * to a goal that lies within. */
typedef struct pocket {
    jump mouth;
    area within;
} pocket;

typedef struct jump_scan {
    int jump_count, pocket_count;
    area covered; /* by the runs and their pockets: any other goal lies beyond one of the jumps */
    area seen;    /* the nodes whose surroundings it depends on */
    int runs;
    jump jumps[MOST_JUMPS];
    pocket pockets[MOST_POCKETS];
} jump_scan;

/* Takes every jump point as it comes, so finds no pockets. */
void jump_scan_quickly(jump_scan *scan, const nav *layer, footfall from);

/* The same, but it also stops at each node that nav_mark() has marked. */
void jump_scan_to_portals(jump_scan *scan, const nav *layer, footfall from);

/* Several times slower, but leaves a search fewer jumps to follow. */
void jump_scan_thoroughly(jump_scan *scan, const nav *layer, footfall from);

/* Asks for what a scan from a node on the map will read. It is seldom still in the CPU's cache, and
 * comes sooner all at once than a run at a time. */
void jump_scan_prefetch(const nav *layer, cell at);

/* Whether one of the runs from a node comes to `goal`, passing over any jump points. */
bool jump_reaches(const nav *layer, footfall from, cell goal);

#endif
