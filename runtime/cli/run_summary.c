#include "cli/run_summary.h"

#include <string.h>

enum { MOST_ROWS = 30 };

static const char *text(const json_t *object, const char *key) {
    const char *value = json_text_at(object, key);
    return value ? value : "none";
}

static int rows_of(const json_t *list) {
    return json_array_size(list) < MOST_ROWS ? (int)json_array_size(list) : MOST_ROWS;
}

static void print_glitches(json_t *counts, const json_t *first) {
    long long total = 0;
    const char *kind;
    json_t *count;
    printf("  glitches  ");
    json_object_foreach(counts, kind, count) {
        if (json_integer_value(count) == 0) continue;
        printf("%s%d %s", total ? ", " : "", (int)json_integer_value(count), kind);
        total += json_integer_value(count);
    }
    puts(total ? "" : "none");
    for (int row = 0; row < rows_of(first); row++) {
        const json_t *glitch = json_array_get(first, row);
        printf("            tick %.0f: %s (%s)\n", json_number_at(glitch, "tick"),
               text(glitch, "kind"), text(glitch, "agent"));
    }
    if (total > rows_of(first)) printf("            and %lld more\n", total - rows_of(first));
}

static int column_width(const json_t *cast, const char *key) {
    size_t width = strlen(key);
    for (int row = 0; row < rows_of(cast); row++) {
        size_t length = strlen(text(json_array_get(cast, row), key));
        if (length > width) width = length;
    }
    return (int)width;
}

static void print_skills(const json_t *agent) {
    const char *skill, *separator = "  ";
    json_t *seconds;
    json_object_foreach(json_object_get(agent, "skill_seconds"), skill, seconds) {
        printf("%s%s %.1f", separator, skill, json_number_value(seconds));
        separator = ", ";
    }
    puts(json_is_true(json_object_get(agent, "alive")) ? "" : "  (dead)");
}

static void print_cast(const json_t *cast) {
    int rows = rows_of(cast), left_out = (int)json_array_size(cast) - rows;
    int names = column_width(cast, "name"), archetypes = column_width(cast, "archetype");
    if (rows == 0) return;
    printf("\n  %-*s  %-*s  travelled  seconds in each skill\n", names, "name", archetypes,
           "archetype");
    for (int row = 0; row < rows; row++) {
        const json_t *agent = json_array_get(cast, row);
        printf("  %-*s  %-*s  %7.1f m", names, text(agent, "name"), archetypes,
               text(agent, "archetype"), json_number_at(agent, "travelled"));
        print_skills(agent);
    }
    if (left_out > 0) printf("  and %d more, which --json lists\n", left_out);
}

void run_summary_print(const result *found) {
    const json_t *run = found->fields, *times = json_object_get(run, "tick_ms");
    int ticks = (int)json_number_at(run, "ticks"), agents = (int)json_number_at(run, "agents");
    printf("%s: %.1f s (%d tick%s), %d agent%s, ", text(run, "level"),
           (double)ticks / SKULK_TICKS_PER_SECOND, ticks, plural(ticks), agents, plural(agents));
    result_print_counts(found);
    printf("\n  outcome   %s\n", text(run, "outcome"));
    printf("  hash      %s\n", text(run, "hash"));
    printf("  tick      %.3f ms median, %.3f p99, %.3f max\n", json_number_at(times, "median"),
           json_number_at(times, "p99"), json_number_at(times, "max"));
    print_glitches(json_object_get(run, "glitches"), json_object_get(run, "first_glitches"));
    print_cast(json_object_get(run, "cast"));
}
