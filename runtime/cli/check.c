/* skulk check: loads scripts and levels without running them. */
#include "cli/commands.h"
#include "cli/result.h"
#include "cli/setup.h"
#include "skulk/tools.h"

static json_t *count_cells(const skulk_map *map) {
    int counts[SKULK_CELL_KINDS] = {0};
    for (int i = 0; i < map->width * map->height; i++)
        counts[map->kinds[map->cells[i]]]++;
    return json_pack("{si si si si si}", "floor", counts[SKULK_FLOOR], "wall", counts[SKULK_WALL],
                     "low", counts[SKULK_LOW], "window", counts[SKULK_WINDOW], "grass",
                     counts[SKULK_GRASS]);
}

static void describe_map(result *found, const skulk_map *map) {
    result_set(found, "width", json_integer(map->width));
    result_set(found, "height", json_integer(map->height));
    result_set(found, "cells", count_cells(map));
    result_set(found, "spawns", json_integer(map->spawns));
}

static void print_summary(const result *found, const char *level, const skulk_map *map) {
    printf("%s: ", level ? level : "scripts");
    if (map->width > 0)
        printf("%d x %d cells, %d spawn%s, ", map->width, map->height, map->spawns,
               plural(map->spawns));
    result_print_counts(found);
    putchar('\n');
}

static exit_status check(const options *given, const char *level) {
    result found = result_begin(level);
    skulk_map map = {0};
    skulk_world *world;
    skulk_error error;
    skulk_status status = setup_world(given, level, &world, &error);
    if (status != SKULK_OK) {
        result_fail(&found, status, error.message);
    } else {
        if (result_audit(&found, world) && level) {
            skulk_world_map(world, &map);
            describe_map(&found, &map);
            result_screenshot(&found, world, given);
        }
        skulk_world_destroy(world);
    }
    if (!given->json) print_summary(&found, level, &map);
    return result_end(&found, given->json);
}

exit_status command_check(const options *given) {
    if (given->level_count == 0) return check(given, NULL);
    exit_status status = EXIT_FINE;
    for (int i = 0; i < given->level_count; i++)
        status = graver(status, check(given, given->levels[i]));
    return status;
}
