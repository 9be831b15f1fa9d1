#include "generate.h"

#include "base/random.h"
#include "contest.h"
#include "course.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 256 };

/* A number below `count` that belongs to one block of a map. */
static int roll(int x, int y, int which, int count) {
    random_stream random = random_seeded((uint64_t)which, (uint64_t)y * SIDE + (uint64_t)x);
    return random_below(&random, count);
}

/* A building of some size on each lot, with streets between. */
static bool town(int x, int y) {
    enum { LOT = 20 };
    int left = 2 + roll(x / LOT, y / LOT, 0, 8), right = LOT - 2 - roll(x / LOT, y / LOT, 1, 6);
    int top = 2 + roll(x / LOT, y / LOT, 2, 8), bottom = LOT - 2 - roll(x / LOT, y / LOT, 3, 6);
    return x % LOT >= left && x % LOT < right && y % LOT >= top && y % LOT < bottom;
}

/* Square rooms, with a door in most walls. */
static bool rooms(int x, int y) {
    enum { ROOM = 16 };
    if (x % ROOM == 0) return y % ROOM != 1 + roll(x / ROOM, y / ROOM, 0, ROOM + 3);
    return y % ROOM == 0 && x % ROOM != 1 + roll(x / ROOM, y / ROOM, 1, ROOM + 3);
}

static bool rubble(int x, int y) {
    return roll(x, y, 0, 5) == 0;
}

static void write_map(const char *path, int side, bool (*is_wall)(int x, int y)) {
    FILE *file = fopen(path, "w");
    if (!file) give_up(path, strerror(errno));
    fprintf(file, "type octile\nheight %d\nwidth %d\nmap\n", side, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            fputc(is_wall(x, y) ? '@' : '.', file);
        fputc('\n', file);
    }
    if (fclose(file) != 0) give_up(path, strerror(errno));
}

void generate_maps(const char *folder) {
    static const struct {
        const char *name;
        bool (*is_wall)(int x, int y);
    } MAPS[] = {{GENERATED_CITY, town}, {"rooms.map", rooms}, {"rubble.map", rubble}};
    for (size_t i = 0; i < sizeof MAPS / sizeof *MAPS; i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, MAPS[i].name);
        write_map(path, SIDE, MAPS[i].is_wall);
    }
}

void generate_town(const char *path, int side) {
    write_map(path, side, town);
}

void generate_tiling(const char *path, const char *of, int across, int down) {
    skulk_world *world = open_world(of);
    skulk_map map;
    skulk_world_map(world, &map);
    FILE *file = fopen(path, "w");
    if (!file) give_up(path, strerror(errno));
    fprintf(file, "type octile\nheight %d\nwidth %d\nmap\n", map.height * down, map.width * across);
    for (int y = 0; y < map.height * down; y++) {
        const uint8_t *row = map.cells + (size_t)(y % map.height) * (size_t)map.width;
        for (int x = 0; x < map.width * across; x++)
            fputc(map.kinds[row[x % map.width]] == SKULK_FLOOR ? '.' : '@', file);
        fputc('\n', file);
    }
    if (fclose(file) != 0) give_up(path, strerror(errno));
    skulk_world_destroy(world);
}
