#include "tools/sweep/line.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"
#include "tools/os/sys.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

const char *const PHASE_NAMES[SKULK_PHASES] = {
    [SKULK_PHASE_CALM] = "calm", [SKULK_PHASE_SEARCH] = "search", [SKULK_PHASE_COMBAT] = "combat"};

json_t *line_digest(uint64_t digest) {
    return json_sprintf("%016" PRIx64, digest);
}

static json_t *settings_json(const options *given, const char *difficulty) {
    json_t *populate = json_array(), *set = json_array();
    for (int i = 0; i < given->population_count; i++)
        json_array_append_new(populate, json_pack("{so si}", "archetype",
                                                  json_text(given->populations[i].archetype),
                                                  "count", given->populations[i].count));
    for (int i = 0; i < given->setting_count; i++)
        json_array_append_new(set,
                              json_pack("{so so}", "param", json_text(given->settings[i].param),
                                        "value", json_text(given->settings[i].text)));
    return json_pack("{so so so so so so so so}", "level", json_text(given->levels[0]), "bot",
                     json_text(given->bot), "difficulty", json_text(difficulty), "seconds",
                     json_thousandths(given->seconds < 0 ? USUAL_SECONDS : given->seconds),
                     "populate", populate, "set", set, "scripts",
                     json_texts(given->script_folders, given->script_folder_count), "plugins",
                     json_texts(given->plugins, given->plugin_count));
}

static uint64_t plugins_digest(const options *given) {
    uLong digest = 0;
    for (int i = 0; i < given->plugin_count; i++) {
        FILE *plugin = sys_open_to_read(given->plugins[i]);
        if (!plugin) continue;
        Bytef block[BUFSIZ];
        for (size_t size; (size = fread(block, 1, sizeof block, plugin)) > 0;)
            digest = crc32_z(digest, block, size);
        fclose(plugin);
    }
    return digest;
}

json_t *line_heading(const options *given, const skulk_world *world) {
    skulk_origin origin = skulk_world_origin(world);
    return json_pack("{si so s{ss so so so}}", "format", LINE_FORMAT, "settings",
                     settings_json(given, origin.difficulty), "version", "release", skulk_version(),
                     "level", line_digest(origin.level), "scripts", line_digest(origin.scripts),
                     "plugins", line_digest(plugins_digest(given)));
}

/* The first member of one of the heading's parts that the line has otherwise; or NULL. */
static const char *first_difference(const json_t *line, const json_t *heading, const char *part) {
    const char *key;
    json_t *wanted;
    json_object_foreach(json_object_get(heading, part), key, wanted) {
        const json_t *found = json_object_get(json_object_get(line, part), key);
        if (!json_equal(wanted, found)) return key;
    }
    return NULL;
}

bool line_matches(const json_t *line, const json_t *heading, skulk_error *error) {
    const char *key = first_difference(line, heading, "settings");
    if (key) {
        char *was = json_dumps(json_object_get(json_object_get(line, "settings"), key),
                               JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
        complain(error, "its setting \"%s\" was %.200s", key, was);
        free(was);
        return false;
    }
    key = first_difference(line, heading, "version");
    return !key ||
           complain(error, "the %s %s changed", key, key[strlen(key) - 1] == 's' ? "have" : "has");
}

bool line_is_complete(const json_t *line) {
    return json_is_string(json_object_get(line, "hash"));
}
