/* skulk convert: writes any level in the native format. */
#include "skulk/tools.h"
#include "tools/cli/commands.h"
#include "tools/cli/result.h"
#include "tools/cli/standard_streams.h"

#include <ctype.h>
#include <string.h>

static bool ends_in_lua(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strlen(ending) == strlen(".lua") && tolower((unsigned char)ending[1]) == 'l' &&
           tolower((unsigned char)ending[2]) == 'u' && tolower((unsigned char)ending[3]) == 'a';
}

exit_status command_convert(const options *given) {
    const char *source = given->levels[0], *target = given->levels[1];
    if (!ends_in_lua(target)) {
        fprintf(stderr, "%s: a native level's name ends in .lua. Name such a file.\n", target);
        return EXIT_BAD_INPUT;
    }
    skulk_error error = {""};
    if (!streams_avoid(target, given, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_BAD_INPUT;
    }
    result found = result_begin(source);
    skulk_world *world = result_open(&found, given, source);
    if (world && result_audit(&found, world) &&
        result_expect(&found, world, skulk_world_write_level(world, target))) {
        skulk_map map;
        skulk_world_map(world, &map);
        printf("Wrote %s: %d x %d cells, %d spawn%s\n", target, map.width, map.height, map.spawns,
               plural(map.spawns));
    }
    skulk_world_destroy(world);
    return result_end(&found, false);
}
