/* Stand-ins for the Moving AI maps. */
#ifndef SKULK_BENCH_GENERATE_H
#define SKULK_BENCH_GENERATE_H

#include <stdbool.h>

/* The one that stands in for a city. */
#define GENERATED_CITY "town.map"

/* Writes a few .map files of different kinds, the same each time. */
void generate_maps(const char *folder);

/* Writes a town of any size. Its top left corner is the same at every size. */
void generate_town(const char *path, int side);

/* Writes a level of copies of another, side by side. */
void generate_tiling(const char *path, const char *of, int across, int down);

enum { BUILDING_FLOORS = 4, FLOOR_SIDE = 64 };

/* Writes a level of floors of furnished rooms: one above another with four stairs from each to the
 * next, or else side by side with four doorways. */
void generate_building(const char *path, bool stacked);

/* The floors side by side, in the dark, with lamps spread evenly over them. */
void generate_lit_building(const char *path, int lamps, double radius, double brightness);

#endif
