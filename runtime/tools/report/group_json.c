#include "tools/report/group_json.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"
#include "tools/report/funnel.h"
#include "tools/report/statistics.h"
#include "tools/report/tactics.h"
#include "tools/sweep/line.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* No screen tells more steps of a curve apart. */
enum { MOST_CURVE_POINTS = 200 };

static int by_value(const void *a, const void *b) {
    return compare_numbers(*(const double *)a, *(const double *)b);
}

static void add_point(json_t *points, double seconds, int detected, int trials) {
    json_t *point = estimate_json(estimate_share(detected, trials));
    json_put(point, "seconds", json_real(seconds));
    json_array_append_new(points, point);
}

static json_t *curve_json(const double *times, int count, int trials) {
    json_t *points = json_array();
    add_point(points, 0, 0, trials);
    int stride = count / MOST_CURVE_POINTS + 1;
    for (int i = (count - 1) % stride; count > 0 && i < count; i += stride)
        add_point(points, times[i], i + 1, trials);
    return points;
}

static json_t *mean_json(double total, int count) {
    return count ? json_thousandths(total / count) : json_null();
}

/* In rising order, for the caller to free. */
static double *detection_times(const group *runs, int *count) {
    double *times = resize(NULL, runs->count + 1, sizeof *times);
    *count = 0;
    for (int i = 0; i < runs->count; i++)
        if (runs->samples[i].detected) times[(*count)++] = runs->samples[i].detected_after;
    qsort(times, *count, sizeof *times, by_value);
    return times;
}

/* A run with no detection counts as later than any, which needs no guess at when it would come. */
static json_t *detection_json(const group *runs) {
    int count;
    double *times = detection_times(runs, &count);
    double total = 0;
    for (int i = 0; i < count; i++)
        total += times[i];
    json_t *found = json_pack("{si so so so}", "detected_runs", count, "rate",
                              estimate_json(estimate_share(count, runs->count)), "median_seconds",
                              estimate_json(estimate_median(times, count, runs->count)),
                              "mean_seconds_if_detected", mean_json(total, count));
    free(times);
    return found;
}

static json_t *rate_json(json_int_t count, int64_t active_ticks) {
    estimate rate = estimate_rate((double)count, (double)active_ticks / TICKS_PER_HOUR / 100);
    return json_pack("{sI so}", "count", count, "per_100_hours", estimate_json(rate));
}

static json_t *rates_json(const json_t *glitches, int64_t active_ticks) {
    json_t *rates = rate_json((json_int_t)json_array_size(glitches), active_ticks);
    json_t *counts = json_object(), *kinds = json_object(), *each;
    size_t index;
    const char *kind;
    json_array_foreach(glitches, index, each) json_count(counts, json_text_at(each, "kind"));
    json_object_foreach(counts, kind, each) {
        json_put(kinds, kind, rate_json(json_integer_value(each), active_ticks));
    }
    json_decref(counts);
    json_put(rates, "kinds", kinds);
    return rates;
}

static json_t *phase_json(const json_t *glitches, const char *phase, int64_t ticks) {
    json_t *within = json_array(), *each;
    size_t index;
    json_array_foreach(glitches, index, each) {
        const char *own = json_text_at(each, "phase");
        if (own && strcmp(own, phase) == 0) json_array_append(within, each);
    }
    json_t *found = json_pack("{sf so}", "agent_hours", (double)ticks / TICKS_PER_HOUR, "glitches",
                              rates_json(within, ticks));
    json_decref(within);
    return found;
}

void put_glitch_rates(json_t *into, const json_t *glitches, const time_spent *spent) {
    json_t *phases = json_object();
    for (int phase = SKULK_PHASE_CALM; phase < SKULK_PHASES; phase++)
        json_put(phases, PHASE_NAMES[phase],
                 phase_json(glitches, PHASE_NAMES[phase], spent->phases[phase]));
    json_put(into, "phases", phases);
    json_put(into, "glitches", rates_json(glitches, spent->active));
    json_put(into, "active_agent_hours", json_real((double)spent->active / TICKS_PER_HOUR));
}

static json_t *heat_layers_json(group *runs) {
    static const char *const NAMES[HEAT_LAYERS] = {
        "routes", "first_detections", "detections", "player_deaths", "other_deaths", "glitches"};
    json_t *layers = json_object();
    for (int i = 0; i < HEAT_LAYERS; i++)
        json_put(layers, NAMES[i], heat_json(&runs->layers[i]));
    return layers;
}

static void add_unused(json_t *list, const char *archetype, const char *skill,
                       const json_t *times) {
    if (json_number_at(times, "starts") == 0 && json_number_at(times, "seconds") == 0) {
        json_array_append_new(
            list, json_pack("{ss ss sn}", "archetype", archetype, "skill", skill, "state"));
        return;
    }
    const char *state;
    json_t *seconds;
    json_object_foreach(json_object_get(times, "states"), state, seconds) {
        if (json_number_value(seconds) > 0) continue;
        json_array_append_new(
            list, json_pack("{ss ss ss}", "archetype", archetype, "skill", skill, "state", state));
    }
}

/* Lists are sorted, so that the order in which runs were read leaves no trace. */
static int by_text_at(const json_t *a, const json_t *b, const char *key) {
    const char *first = json_text_at(a, key), *second = json_text_at(b, key);
    return strcmp(first ? first : "", second ? second : "");
}

static int by_names(const json_t *a, const json_t *b) {
    int order = by_text_at(a, b, "archetype");
    if (!order) order = by_text_at(a, b, "skill");
    return order ? order : by_text_at(a, b, "state");
}

static int by_message(const json_t *a, const json_t *b) {
    return by_text_at(a, b, "message");
}

static json_t *never_ran_json(const group *runs) {
    json_t *list = json_array(), *skills, *times;
    const char *archetype, *skill;
    json_object_foreach(runs->skills, archetype, skills) {
        json_object_foreach(skills, skill, times) add_unused(list, archetype, skill, times);
    }
    return json_sort(list, by_names);
}

json_t *group_json(const group *runs) {
    int wins = 0;
    double seconds = 0;
    for (int i = 0; i < runs->count; i++) {
        wins += runs->samples[i].won != 0;
        seconds += runs->samples[i].seconds;
    }
    json_t *found = json_copy(runs->identity);
    put_glitch_rates(found, runs->glitches, &runs->spent);
    json_object_set(json_object_get(found, "glitches"), "list", runs->glitches);
    json_put(found, "runs", json_integer(runs->count));
    json_put(found, "incomplete", json_integer(runs->incomplete));
    json_put(found, "mean_seconds", mean_json(seconds, runs->count));
    json_put(found, "outcomes", json_incref(runs->outcomes));
    json_put(found, "wins", json_integer(wins));
    json_put(found, "win_rate", estimate_json(estimate_share(wins, runs->count)));
    json_put(found, "detection", detection_json(runs));
    json_put(found, "objectives", funnel_json(runs->funnel, runs->count));
    json_put(found, "tactics", tactics_json(runs->fights));
    json_put(found, "spots", tactics_spots_json(runs->fights));
    json_put(found, "skills", json_incref(runs->skills));
    json_put(found, "never_ran", never_ran_json(runs));
    json_put(found, "errors", json_sort(json_values(runs->errors), by_message));
    return found;
}

json_t *group_figures_json(group *runs) {
    int count;
    double *times = detection_times(runs, &count), longest = 0;
    for (int i = 0; i < runs->count; i++)
        longest = fmax(longest, runs->samples[i].seconds);
    json_t *figures = json_pack("{so sf so}", "curve", curve_json(times, count, runs->count),
                                "longest", longest, "heat", heat_layers_json(runs));
    free(times);
    return figures;
}
