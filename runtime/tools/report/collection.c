#include "tools/report/collection.h"

#include "tools/cli/result.h"
#include "tools/os/sys.h"
#include "tools/report/recorded_run.h"
#include "tools/report/statistics.h"
#include "tools/sweep/line.h"
#include "tools/sweep/line_reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* What the stock level scripts finish with when the players get out. */
static const char *const USUAL_WIN = "escaped";

/* The file that is being read. */
typedef struct source {
    const char *path;
    bool baseline;
    int repeats, conflicts;
} source;

static void warn(collection *all, const skulk_error *warning) {
    json_array_append_new(all->warnings, json_text(warning->message));
}

static bool is_same_at(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

/* Paths are left out: they differ between machines, and the version says what they held. */
static bool belongs(const group *runs, const json_t *line, bool baseline) {
    static const char *const SETTINGS[] = {"bot", "difficulty", "seconds", "populate", "set"};
    bool recorded = recorded_run_path(line) != NULL;
    if (group_is(runs, "baseline") != baseline || group_is(runs, "recorded") != recorded ||
        !is_same_at(runs->identity, line, "varied") || !is_same_at(runs->identity, line, "version"))
        return false;
    for (int i = 0; i < LENGTH(SETTINGS); i++)
        if (!is_same_at(group_settings(runs), json_object_get(line, "settings"), SETTINGS[i]))
            return false;
    return !recorded || json_equal(runs->map, json_object_get(line, "map"));
}

static group *group_for(collection *all, const json_t *line, bool baseline) {
    for (int i = 0; i < all->count; i++)
        if (belongs(&all->groups[i], line, baseline)) return &all->groups[i];
    all->groups = resize(all->groups, all->count + 1, sizeof *all->groups);
    all->groups[all->count] = group_make(json_pack(
        "{sb sb so sO sO}", "baseline", baseline, "recorded", recorded_run_path(line) != NULL,
        "settings", json_copy(json_object_get(line, "settings")), "varied",
        json_object_get(line, "varied"), "version", json_object_get(line, "version")));
    return &all->groups[all->count++];
}

/* Notes a run, unless the group has it already. A second try at an incomplete run is new. */
static bool is_new(group *runs, const json_t *line, source *from) {
    json_t *hash = json_object_get(line, "hash");
    char seed[64];
    snprintf(seed, sizeof seed, "%.0f %d", json_number_at(line, "seed"), line_is_complete(line));
    const char *key =
        recorded_run_path(line) && json_is_string(hash) ? json_string_value(hash) : seed;
    const json_t *earlier = json_object_get(runs->hashes, key);
    if (!earlier) json_object_set(runs->hashes, key, hash);
    from->repeats += earlier != NULL;
    from->conflicts += earlier && !json_equal(earlier, hash);
    return !earlier;
}

static void add_line(collection *all, json_t *line, source *from) {
    group *runs = group_for(all, line, from->baseline);
    if (!runs->map) runs->map = json_incref(json_object_get(line, "map"));
    if (is_new(runs, line, from))
        group_add(runs, line, json_index(all->wins, json_object_get(line, "outcome")) >= 0);
    json_decref(line);
}

static bool read_lines(collection *all, FILE *file, source *from, skulk_error *error) {
    line_reader reader = {.file = file, .path = from->path};
    bool empty = true;
    for (json_t *line; (line = line_reader_next(&reader)); empty = false)
        add_line(all, line, from);
    if (*reader.why.message) return complain(error, "%s", reader.why.message);
    skulk_error warning = {""};
    if (reader.cut_short)
        complain(&warning,
                 "%.300s:%ld: this line is half written, and is left out. The same "
                 "sweep again will finish it.",
                 from->path, reader.number);
    else if (empty)
        complain(&warning, "%.300s: holds no runs.", from->path);
    if (*warning.message) warn(all, &warning);
    return true;
}

static void warn_of_repeats(collection *all, const source *from) {
    if (from->repeats == 0) return;
    skulk_error warning = {""};
    complain(&warning, "%.300s: %d run%s had been read already, and will count once.", from->path,
             from->repeats, plural(from->repeats));
    if (from->conflicts > 0)
        complain(&warning, " %d had another hash, so the programs that ran them differ.",
                 from->conflicts);
    warn(all, &warning);
}

static bool read_file(collection *all, const options *given, int index, skulk_error *error) {
    source from = {given->levels[index],
                   .baseline = given->against >= 0 && index >= given->against};
    FILE *file = sys_open_to_read(from.path);
    if (!file) return complain(error, "%.300s: cannot open it: %s.", from.path, strerror(errno));
    bool read;
    if (is_recording(file)) {
        json_t *line = recorded_run_read(given, from.path, all->warnings, error);
        read = line != NULL;
        if (line) add_line(all, line, &from);
    } else {
        read = read_lines(all, file, &from, error);
    }
    fclose(file);
    warn_of_repeats(all, &from);
    return read;
}

/* ---- Once all is read ---- */

static const char *level_version(const group *runs) {
    return json_text_at(json_object_get(runs->identity, "version"), "level");
}

/* Only one line of a file has the map; and a recording has a map, but no name for its level. */
static void share_levels(group *runs, const group *other) {
    if (!group_is(runs, "recorded")) {
        if (!runs->map && strcmp(level_version(runs), level_version(other)) == 0)
            runs->map = json_incref(other->map);
    } else if (json_equal(runs->map, other->map) && !json_text_at(group_settings(runs), "level")) {
        json_object_set(json_object_get(runs->identity, "settings"), "level",
                        json_object_get(group_settings(other), "level"));
    }
}

/* As strcmp, except that a longer run of digits comes later, so that "level-9" precedes "level-10".
 */
static int compare_names(const char *a, const char *b) {
    for (;; a++, b++) {
        size_t first = strspn(a, "0123456789"), second = strspn(b, "0123456789");
        if (first > 0 && second > 0 && first != second) return first < second ? -1 : 1;
        if (*a != *b || !*a) return strcmp(a, b);
    }
}

static int compare_at(const json_t *a, const json_t *b, const char *key) {
    const json_t *first = json_object_get(a, key), *second = json_object_get(b, key);
    char *texts[] = {json_dumps(first, JSON_ENCODE_ANY), json_dumps(second, JSON_ENCODE_ANY)};
    int order = texts[0] && texts[1] ? compare_names(texts[0], texts[1]) : 0;
    free(texts[0]);
    free(texts[1]);
    return order;
}

static int compare_varied(json_t *a, const json_t *b) {
    const char *param;
    json_t *value;
    json_object_foreach(a, param, value) {
        const char *other = json_text_at(b, param);
        int order = compare_numbers(strtod(json_string_value(value), NULL),
                                    other ? strtod(other, NULL) : 0);
        if (order) return order;
    }
    return 0;
}

static int by_settings(const void *a, const void *b) {
    static const char *const FIRST[] = {"level", "bot", "difficulty", "populate", "seconds"};
    static const char *const LAST[] = {"varied", "recorded", "baseline", "settings", "version"};
    const group *one = a, *other = b;
    int order = 0;
    for (int i = 0; !order && i < LENGTH(FIRST); i++)
        order = compare_at(group_settings(one), group_settings(other), FIRST[i]);
    if (!order)
        order = compare_varied(json_object_get(one->identity, "varied"),
                               json_object_get(other->identity, "varied"));
    for (int i = 0; !order && i < LENGTH(LAST); i++)
        order = compare_at(one->identity, other->identity, LAST[i]);
    return order;
}

/* The first sort settles which sweep lends its name, if several have one map. */
static void arrange(collection *all) {
    qsort(all->groups, all->count, sizeof *all->groups, by_settings);
    for (group *runs = all->groups; runs < all->groups + all->count; runs++) {
        group_sort(runs);
        for (const group *other = all->groups; other < all->groups + all->count; other++)
            if (!group_is(other, "recorded")) share_levels(runs, other);
    }
    qsort(all->groups, all->count, sizeof *all->groups, by_settings);
}

bool collection_read(collection *all, const options *given, skulk_error *error) {
    *all = (collection){.warnings = json_array(),
                        .wins = given->win_count ? json_texts(given->wins, given->win_count)
                                                 : json_texts(&USUAL_WIN, 1)};
    for (int i = 0; i < given->level_count; i++)
        if (!read_file(all, given, i, error)) return false;
    if (all->count == 0)
        return complain(error, "%.300s: holds no runs. `skulk sweep` makes them.",
                        given->levels[0]);
    arrange(all);
    return true;
}

void collection_free(collection *all) {
    for (int i = 0; i < all->count; i++)
        group_free(&all->groups[i]);
    free(all->groups);
    json_decref(all->wins);
    json_decref(all->warnings);
}
