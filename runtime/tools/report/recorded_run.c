#include "tools/report/recorded_run.h"

#include "skulk/tools.h"
#include "tools/cli/json.h"
#include "tools/cli/program.h"
#include "tools/cli/setup.h"
#include "tools/sweep/line.h"
#include "tools/sweep/observer.h"

#include <string.h>

bool is_recording(FILE *file) {
    static const char MAGIC[] = "SKULKREC";
    char start[sizeof MAGIC] = "";
    if (fseek(file, 0, SEEK_SET) != 0) return false; /* a pipe */
    bool matches = fread(start, 1, strlen(MAGIC), file) > 0 && strcmp(start, MAGIC) == 0;
    rewind(file);
    return matches;
}

static void warn_of_flaws(const skulk_world *world, const char *path, json_t *warnings) {
    skulk_timeline span = {0};
    skulk_world_timeline(world, &span);
    skulk_error warning = {""};
    if (span.strayed)
        complain(&warning,
                 "%.300s: departs at tick %d from what was recorded, so from there on it "
                 "is not what was played.",
                 path, span.strayed);
    else if (span.cut_short)
        complain(&warning, "%.300s: is cut short, and ends at tick %d.", path, span.last);
    if (*warning.message) json_array_append_new(warnings, json_text(warning.message));
}

static json_t *replay(const options *given, const char *path, skulk_world *world,
                      skulk_error *error) {
    skulk_timeline span = {0};
    skulk_world_timeline(world, &span);
    if (span.lacking) {
        complain(error,
                 "%.300s: cannot be simulated here: %s. Leave it out, or name its "
                 "plugins with --plugin.",
                 path, span.lacking);
        return NULL;
    }
    json_t *line = line_heading(given, world), *settings = json_object_get(line, "settings");
    /* A recording knows neither what its level was called nor any time limit. */
    json_put(settings, "level", json_null());
    json_put(settings, "seconds", json_null());
    json_put(line, "recording", json_text(path));
    json_put(line, "varied", json_object());
    json_put(line, "map", observe_map(world));
    json_object_update_new(line, observe_run(world, span.last, &(int){0}));
    return line;
}

json_t *recorded_run_read(const options *given, const char *path, json_t *warnings,
                          skulk_error *error) {
    skulk_world *world;
    if (setup_world(given, path, &world, error) != SKULK_OK) return NULL;
    json_t *line = replay(given, path, world, error);
    if (line) warn_of_flaws(world, path, warnings);
    skulk_world_destroy(world);
    return line;
}

const char *recorded_run_path(const json_t *line) {
    return json_text_at(line, "recording");
}
