#include "tools/report/label.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"

#include <string.h>

enum { SIZE_TEXT = 64 };

static const json_t *member(const group *runs, const char *part, const char *key) {
    return json_object_get(json_object_get(runs->identity, part), key);
}

/* Whether it is needed: another of the same kind and level has it otherwise. */
static bool tells_apart(const collection *all, const group *runs, const char *part,
                        const char *key) {
    bool is_version = strcmp(part, "version") == 0;
    for (const group *other = all->groups; other < all->groups + all->count; other++) {
        /* The two sides of a comparison are expected to be of different versions. */
        if (is_version && group_is(other, "baseline") != group_is(runs, "baseline")) continue;
        if (group_is(other, "recorded") == group_is(runs, "recorded") &&
            json_equal(member(other, "settings", "level"), member(runs, "settings", "level")) &&
            !json_equal(member(other, part, key), member(runs, part, key)))
            return true;
    }
    return false;
}

static void add_rarer_settings(const collection *all, const group *runs, skulk_error *label) {
    size_t index;
    const char *key;
    json_t *each;
    if (tells_apart(all, runs, "settings", "populate"))
        json_array_foreach(member(runs, "settings", "populate"), index, each) {
            complain(label, ", %s=%.0f", json_text_at(each, "archetype"),
                     json_number_at(each, "count"));
        }
    if (tells_apart(all, runs, "settings", "set"))
        json_array_foreach(member(runs, "settings", "set"), index, each) {
            complain(label, ", %s=%s", json_text_at(each, "param"), json_text_at(each, "value"));
        }
    if (tells_apart(all, runs, "settings", "seconds"))
        complain(label, ", %g s", json_number_at(group_settings(runs), "seconds"));
    json_object_foreach(json_object_get(runs->identity, "version"), key, each) {
        if (json_is_string(each) && tells_apart(all, runs, "version", key))
            complain(label, ", %s %.16s", key, json_string_value(each));
    }
}

/* Recordings have no name for their level, unless a sweep has lent them one. */
static const char *level_name(const group *runs, char size[SIZE_TEXT]) {
    const char *name = json_text_at(group_settings(runs), "level");
    if (name) return name;
    const json_t *rows = json_object_get(runs->map, "rows");
    snprintf(size, SIZE_TEXT, "%zu x %zu map", json_string_length(json_array_get(rows, 0)),
             json_array_size(rows));
    return size;
}

json_t *label_json(const collection *all, const group *runs) {
    const json_t *settings = group_settings(runs);
    const char *bot = json_text_at(settings, "bot"), *param;
    if (!bot) bot = group_is(runs, "recorded") ? "recorded" : "no bot";
    skulk_error label = {""};
    char size[SIZE_TEXT];
    complain(&label, "%s, %s, %s", level_name(runs, size), bot,
             json_text_at(settings, "difficulty"));
    json_t *value;
    json_object_foreach(json_object_get(runs->identity, "varied"), param, value) {
        complain(&label, ", %s=%s", param, json_string_value(value));
    }
    add_rarer_settings(all, runs, &label);
    if (group_is(runs, "baseline")) complain(&label, " (before)");
    return json_text(label.message);
}
