#include "generate.h"

#include "base/random.h"
#include "contest.h"
#include "course.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 256, ROOM = 16 };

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

/* ---- A building ---- */

enum { ROOMS_ACROSS = FLOOR_SIDE / ROOM };

/* Each room has a doorway in every inner wall, a pillar and a table. */
static char building_cell(int floor, int x, int y) {
    int column = floor * ROOMS_ACROSS + x / ROOM, row = y / ROOM;
    if (x == 0 || y == 0 || x == FLOOR_SIDE - 1 || y == FLOOR_SIDE - 1) return '#';
    x %= ROOM, y %= ROOM;
    if (x == 0) return y / 2 == 1 + roll(column, row, 0, 6) ? '.' : '#';
    if (y == 0) return x / 2 == 1 + roll(column, row, 1, 6) ? '.' : '#';
    if (x / 2 == 2 + roll(column, row, 2, 4) && y / 2 == 2) return '#';
    return x / 3 == 1 + roll(column, row, 3, 3) && y == 9 + roll(column, row, 4, 3) ? '=' : '.';
}

static void write_stacked(FILE *file) {
    fputs("return { storeys = {\n", file);
    for (int floor = 0; floor < BUILDING_FLOORS; floor++) {
        fprintf(file, "{ z = %d, map = [[\n", 3 * floor);
        for (int y = 0; y < FLOOR_SIDE; y++, fputc('\n', file))
            for (int x = 0; x < FLOOR_SIDE; x++)
                fputc(building_cell(floor, x, y), file);
        fputs("]] },\n", file);
    }
    fputs("}, links = {\n", file);
    /* At one end of a floor and then at the other, as the doorways are. */
    for (int floor = 0; floor + 1 < BUILDING_FLOORS; floor++) {
        double x = floor % 2 ? 2 : FLOOR_SIDE - 2;
        for (int y = ROOM / 2; y < FLOOR_SIDE; y += ROOM)
            fprintf(file,
                    "{ kind = 'stairs', from = { x = %g, y = %d, z = %d },\n"
                    "  to = { x = %g, y = %d, z = %d } },\n",
                    x, y - 2, 3 * floor, x, y + 2, 3 * floor + 3);
    }
    fputs("},\n", file);
}

static void write_side_by_side(FILE *file) {
    enum { WIDTH = BUILDING_FLOORS * FLOOR_SIDE };
    fputs("return { map = [[\n", file);
    for (int y = 0; y < FLOOR_SIDE; y++, fputc('\n', file)) {
        for (int x = 0; x < WIDTH; x++) {
            int floor = x / FLOOR_SIDE, in = x % FLOOR_SIDE;
            bool party_wall = (x + 1) % FLOOR_SIDE < 2 && x > 0 && x < WIDTH - 1;
            bool doorway = party_wall && (y + 1) % ROOM / 2 == ROOM / 4;
            fputc(doorway ? '.' : building_cell(floor, floor % 2 ? FLOOR_SIDE - 1 - in : in, y),
                  file);
        }
    }
    fputs("]],\n", file);
}

void generate_building(const char *path, bool stacked) {
    FILE *file = fopen(path, "w");
    if (!file) give_up(path, strerror(errno));
    (stacked ? write_stacked : write_side_by_side)(file);
    fputs("}\n", file);
    if (fclose(file) != 0) give_up(path, strerror(errno));
}

void generate_lit_building(const char *path, int lamps, double radius, double brightness) {
    enum { ROWS = 2 * ROOMS_ACROSS };
    FILE *file = fopen(path, "w");
    if (!file) give_up(path, strerror(errno));
    write_side_by_side(file);
    fputs("light = 0.2, lamps = {\n", file);
    for (int i = 0, columns = (lamps + ROWS - 1) / ROWS; i < lamps; i++) {
        int x = (2 * (i / ROWS) + 1) * BUILDING_FLOORS * FLOOR_SIDE / (2 * columns);
        int y = (i + ROWS / 2) % ROWS * ROOM / 2 + 3;
        /* Clear of the walls, pillars and tables. */
        x = x / ROOM * ROOM + min_int(max_int(x % ROOM, 2), ROOM - 2);
        fprintf(file, "{ x = %d.5, y = %d.5, radius = %g, brightness = %g },\n", x,
                y + (y % ROOM > 8 ? 2 : 0), radius, brightness);
    }
    fputs("} }\n", file);
    if (fclose(file) != 0) give_up(path, strerror(errno));
}
