/* Stand-ins for the Moving AI maps. */
#ifndef SKULK_BENCH_GENERATE_H
#define SKULK_BENCH_GENERATE_H

/* The one that stands in for a city. */
#define GENERATED_CITY "town.map"

/* Writes a few .map files of different kinds, the same each time. */
void generate_maps(const char *folder);

/* Writes a town of any size. Its top left corner is the same at every size. */
void generate_town(const char *path, int side);

/* Writes a level of copies of another, side by side. */
void generate_tiling(const char *path, const char *of, int across, int down);

#endif
