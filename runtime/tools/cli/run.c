/* skulk run: simulates a level without a window, and reports what happened. */
#include "skulk/tools.h"
#include "tools/cli/cast.h"
#include "tools/cli/commands.h"
#include "tools/cli/result.h"
#include "tools/cli/tick_times.h"

#include <inttypes.h>
#include <math.h>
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

static int column_width(const json_t *agents, const char *key) {
    size_t width = strlen(key);
    for (int row = 0; row < rows_of(agents); row++) {
        size_t length = strlen(text(json_array_get(agents, row), key));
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
    puts(json_is_true(json_object_get(agent, "alive"))         ? ""
         : json_is_true(json_object_get(agent, "unconscious")) ? "  (unconscious)"
                                                               : "  (dead)");
}

static void print_cast(const json_t *agents) {
    int rows = rows_of(agents), left_out = (int)json_array_size(agents) - rows;
    int names = column_width(agents, "name"), archetypes = column_width(agents, "archetype");
    if (rows == 0) return;
    printf("\n  %-*s  %-*s  travelled  seconds in each skill\n", names, "name", archetypes,
           "archetype");
    for (int row = 0; row < rows; row++) {
        const json_t *agent = json_array_get(agents, row);
        printf("  %-*s  %-*s  %7.1f m", names, text(agent, "name"), archetypes,
               text(agent, "archetype"), json_number_at(agent, "travelled"));
        print_skills(agent);
    }
    if (left_out > 0) printf("  and %d more, which --json lists\n", left_out);
}

static void run_summary_print(const result *found) {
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

/* ---- The command ---- */

enum { MOST_LISTED_GLITCHES = 100 };

typedef struct run {
    skulk_world *world;
    const char *awaited; /* the name of an agent to watch as soon as it exists, or NULL */
    tick_times times;
    cast agents;
    json_t *first_glitches;
} run;

static skulk_status timed_step(run *self) {
    double start = skulk_clock_seconds();
    skulk_status status = skulk_world_step(self->world);
    tick_times_add(&self->times, (skulk_clock_seconds() - start) * 1e9);
    return status;
}

static void list_glitch(run *self, const skulk_event *event) {
    if (json_array_size(self->first_glitches) == MOST_LISTED_GLITCHES) return;
    skulk_agent_state state = {.size = sizeof state};
    bool named = skulk_agent_get(self->world, event->agent, &state) == SKULK_OK;
    json_array_append_new(self->first_glitches,
                          json_pack("{so so si}", "kind", json_text(event->detail), "agent",
                                    json_text(named ? state.name : NULL), "tick", event->tick));
}

static void read_events(run *self) {
    skulk_event event = {.size = sizeof event};
    for (int i = 0; skulk_world_event(self->world, i, &event); i++) {
        if (strcmp(event.kind, "glitch") == 0) list_glitch(self, &event);
        if (strcmp(event.kind, "print") == 0) fprintf(stderr, "%s\n", event.text ? event.text : "");
    }
}

static void watch_awaited(run *self) {
    if (!self->awaited) return;
    skulk_agent found = skulk_world_find_agent(self->world, self->awaited);
    skulk_world_watch(self->world, found);
    if (found.id) self->awaited = NULL;
}

static skulk_status simulate(run *self, double seconds) {
    long ticks = skulk_world_tick(self->world) + lround(seconds * SKULK_TICKS_PER_SECOND);
    cast_observe(&self->agents, self->world, 0);
    while (skulk_world_tick(self->world) < ticks && !skulk_world_outcome(self->world)) {
        watch_awaited(self);
        skulk_status status = timed_step(self);
        if (status != SKULK_OK) return status;
        read_events(self);
        cast_observe(&self->agents, self->world, 1);
    }
    return SKULK_OK;
}

static json_t *count_glitches(const skulk_world *world) {
    json_t *counts = json_object();
    const char *kind;
    int count;
    for (int i = 0; skulk_world_glitches(world, i, &kind, &count); i++)
        json_object_set_new(counts, kind, json_integer(count));
    return counts;
}

static void describe(const run *self, uint64_t hash, result *found) {
    json_t *agents = cast_json(&self->agents, self->world);
    result_set(found, "ticks", json_integer(skulk_world_tick(self->world)));
    result_set(found, "hash", json_sprintf("%016" PRIx64, hash));
    result_set(found, "agents", json_integer((json_int_t)json_array_size(agents)));
    result_set(found, "outcome", json_text(skulk_world_outcome(self->world)));
    result_set(found, "tick_ms", tick_times_json(&self->times));
    result_set(found, "glitches", count_glitches(self->world));
    result_set(found, "first_glitches", json_incref(self->first_glitches));
    result_set(found, "cast", agents);
}

static void run_world(skulk_world *world, const options *given, result *found) {
    run self = {.world = world, .awaited = given->watched, .first_glitches = json_array()};
    double seconds = given->seconds < 0 ? USUAL_SECONDS : given->seconds;
    uint64_t hash;
    /* The hash comes before the audit, so that it is the one that any other host would get. */
    if (result_expect(found, world, simulate(&self, seconds)) &&
        result_expect(found, world, skulk_world_hash(world, &hash))) {
        describe(&self, hash, found);
        result_expect(found, world, skulk_world_record(world, NULL));
        if (result_audit(found, world)) result_screenshot(found, world, given);
        if (!given->json) run_summary_print(found);
    }
    json_decref(self.first_glitches);
    cast_free(&self.agents);
}

exit_status command_run(const options *given) {
    result found = result_begin(given->levels[0]);
    skulk_world *world = result_open(&found, given, given->levels[0]);
    if (world) run_world(world, given, &found);
    skulk_world_destroy(world);
    return result_end(&found, given->json);
}
