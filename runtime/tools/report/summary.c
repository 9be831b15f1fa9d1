#include "tools/report/summary.h"

#include "tools/cli/result.h"
#include "tools/sweep/line.h"

#include <ctype.h>

/* A name from a level must not steer the terminal. */
static void print_name(FILE *out, const char *name) {
    for (; *name; name++)
        fputc(iscntrl((unsigned char)*name) ? '?' : *name, out);
}

typedef struct unit {
    double scale;
    int decimals;
    bool is_change;
    const char *name;
} unit;

static void print_figure(const json_t *estimate, const char *key, unit as) {
    if (json_is_number(json_object_get(estimate, key)))
        printf(as.is_change && json_number_at(estimate, key) != 0 ? "%+.*f" : "%.*f", as.decimals,
               json_number_at(estimate, key) * as.scale);
    else
        putchar('?');
}

static void print_estimate(const char *title, const json_t *from, const char *key, unit as) {
    const json_t *estimate = json_object_get(from, key);
    if (!json_is_number(json_object_get(estimate, "value"))) return;
    fputs(title, stdout);
    print_figure(estimate, "value", as);
    printf("%s (", as.name);
    print_figure(estimate, "low", as);
    fputs(" to ", stdout);
    print_figure(estimate, "high", as);
    putchar(')');
}

/* Runs that were cut short would otherwise pass for losses. */
static void print_undecided(const json_t *runs, int count) {
    const char *outcome;
    json_t *times;
    json_object_foreach(json_object_get(runs, "outcomes"), outcome, times) {
        count -= (int)json_integer_value(times);
    }
    if (count > 0)
        printf("  %d ended with no outcome; --seconds gives a sweep more time, and `skulk run` "
               "says if the bot is at a loss\n",
               count);
}

static void print_objectives(const json_t *runs) {
    size_t index;
    json_t *each;
    json_array_foreach(json_object_get(runs, "objectives"), index, each) {
        printf("  %.0f of %.0f got past \"", json_number_at(each, "met"),
               json_number_at(runs, "runs"));
        print_name(stdout, json_text_at(each, "text"));
        puts("\"");
    }
}

static void print_tactics(const json_t *runs) {
    size_t index;
    json_t *each;
    json_array_foreach(json_object_get(runs, "tactics"), index, each) {
        fputs("  ", stdout);
        print_name(stdout, json_text_at(each, "tactic"));
        printf(" won %.0f of %.0f fights, and drew %.0f\n", json_number_at(each, "won"),
               json_number_at(each, "fights"), json_number_at(each, "drawn"));
    }
    const json_t *best =
        json_object_get(json_array_get(json_object_get(runs, "spots"), 0), "example");
    if (!best) return;
    printf("  the best spot is at %.1f, %.1f", json_number_at(best, "x"),
           json_number_at(best, "y"));
    if (json_object_get(best, "z")) printf(", %.1f", json_number_at(best, "z"));
    fputs(": ", stdout);
    print_name(stdout, json_text_at(best, "command"));
    putchar('\n');
}

static void print_group(const json_t *runs) {
    const json_t *detection = json_object_get(runs, "detection");
    int count = (int)json_number_at(runs, "runs"),
        incomplete = (int)json_number_at(runs, "incomplete");
    int errors = (int)json_array_size(json_object_get(runs, "errors"));
    print_name(stdout, json_text_at(runs, "label"));
    printf(": %d run%s", count, plural(count));
    printf(", %.2f active agent-hours", json_number_at(runs, "active_agent_hours"));
    if (incomplete > 0) printf("; %d did not complete", incomplete);
    if (errors > 0) printf("; %d error%s", errors, plural(errors));
    unit percent = {100, .name = "%"};
    print_estimate("\n  won ", runs, "win_rate", percent);
    print_estimate(", detected ", detection, "rate", percent);
    print_estimate(", half of all by ", detection, "median_seconds", (unit){1, 1, .name = " s"});
    putchar('\n');
    print_undecided(runs, count - incomplete);
    print_objectives(runs);
    print_tactics(runs);
}

static void print_comparison(const json_t *change, const json_t *groups) {
    unit points = {100, 1, true, " points"};
    fputs("Change in ", stdout);
    print_name(stdout, json_text_at(json_array_get(groups, (size_t)json_number_at(change, "after")),
                                    "label"));
    printf(": %.0f paired by seed, %.0f of them identical", json_number_at(change, "pairs"),
           json_number_at(change, "identical"));
    print_estimate("\n  won ", change, "win_rate", points);
    print_estimate(", detected ", change, "detection_rate", points);
    print_estimate(", after ", change, "mean_seconds_if_detected", (unit){1, 1, true, " s"});
    putchar('\n');
}

static void print_glitches(const json_t *report) {
    const json_t *rates = json_object_get(report, "glitches");
    printf("Glitches: %.0f in %.2f active agent-hours", json_number_at(rates, "count"),
           json_number_at(report, "active_agent_hours"));
    print_estimate(", or ", rates, "per_100_hours", (unit){1, 1, .name = " per 100 hours"});
    putchar('\n');
    const char *kind;
    json_t *rate;
    json_object_foreach(json_object_get(rates, "kinds"), kind, rate) {
        printf("  %.0f ", json_number_at(rate, "count"));
        print_name(stdout, kind);
        putchar('\n');
    }
}

static void print_phases(const json_t *report) {
    for (int phase = SKULK_PHASE_COMBAT; phase >= SKULK_PHASE_CALM; phase--) {
        const json_t *found =
            json_object_get(json_object_get(report, "phases"), PHASE_NAMES[phase]);
        const json_t *rates = json_object_get(found, "glitches");
        if (json_number_at(found, "agent_hours") == 0) continue;
        printf("In %s, with a player alive: %.0f in %.2f agent-hours", PHASE_NAMES[phase],
               json_number_at(rates, "count"), json_number_at(found, "agent_hours"));
        print_estimate(", or ", rates, "per_100_hours", (unit){1, 1, .name = " per 100 hours"});
        putchar('\n');
    }
}

void summary_print(const json_t *report) {
    const json_t *groups = json_object_get(report, "groups");
    size_t index;
    json_t *each;
    json_array_foreach(groups, index, each) print_group(each);
    json_array_foreach(json_object_get(report, "comparisons"), index, each) {
        print_comparison(each, groups);
    }
    print_glitches(report);
    print_phases(report);
}

void summary_print_warnings(const json_t *report) {
    size_t index;
    json_t *warning;
    json_array_foreach(json_object_get(report, "warnings"), index, warning) {
        print_name(stderr, json_string_value(warning));
        fputs(" [warning]\n", stderr);
    }
}
