/* skulk check: loads scripts and levels without running them. */
#include "skulk/tools.h"
#include "tools/cli/commands.h"
#include "tools/cli/result.h"
#include "tools/viewer/viewer.h"

/* A door is on the floor, so that the counts add up to the map. */
static void describe_map(result *found, const skulk_world *world, const skulk_map *map) {
    int counts[SKULK_CELL_KINDS] = {0};
    skulk_map own;
    for (int storey = 0; skulk_world_storey(world, storey, &own); storey++)
        for (int i = 0; i < own.width * own.height; i++)
            counts[own.kinds[own.cells[i]]]++;
    int doors = counts[SKULK_DOOR] + counts[SKULK_OPEN_DOOR];
    result_set(found, "width", json_integer(map->width));
    result_set(found, "height", json_integer(map->height));
    result_set(found, "cells",
               json_pack("{si si si si si}", "floor", counts[SKULK_FLOOR] + doors, "wall",
                         counts[SKULK_WALL], "low", counts[SKULK_LOW], "window",
                         counts[SKULK_WINDOW], "grass", counts[SKULK_GRASS]));
    if (counts[SKULK_AIR])
        json_object_set_new(json_object_get(found->fields, "cells"), "air",
                            json_integer(counts[SKULK_AIR]));
    result_set(found, "storeys", json_integer(map->storeys));
    result_set(found, "door_cells", json_integer(doors));
    result_set(found, "spawns", json_integer(map->spawns));
}

static void print_findings(const skulk_import *import, bool taken) {
    const char *heading = taken ? "Taken:" : "Ignored:";
    for (const skulk_finding *each = import->findings; each < import->findings + import->count;
         each++) {
        if ((each->taken != NULL) != taken) continue;
        printf("%-8s %7d  %s \"%s\"%s%s\n", heading, each->count, each->what,
               each->name ? each->name : "", taken ? " as " : "", taken ? each->taken : "");
        heading = "";
    }
}

static void describe_import(result *found, const skulk_import *import, bool print) {
    json_t *findings = json_array();
    for (int i = 0; i < import->count; i++) {
        skulk_finding each = import->findings[i];
        json_array_append_new(findings, json_pack("{so so so si}", "what", json_text(each.what),
                                                  "name", json_text(each.name), "taken",
                                                  json_text(each.taken), "count", each.count));
    }
    result_set(found, "imported",
               json_pack("{si si so}", "width", import->width, "height", import->height, "findings",
                         findings));
    if (print) print_findings(import, true);
    if (print) print_findings(import, false);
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
    skulk_world *world = result_open(&found, given, level);
    if (world) viewer_check_keys(world);
    if (world && result_audit(&found, world) && level) {
        skulk_import import;
        skulk_world_map(world, &map);
        describe_map(&found, world, &map);
        if (skulk_world_import(world, &import)) describe_import(&found, &import, !given->json);
        result_screenshot(&found, world, given);
    }
    skulk_world_destroy(world);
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
