#include "tools/report/group.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"
#include "tools/report/funnel.h"
#include "tools/report/play_command.h"
#include "tools/report/recorded_run.h"
#include "tools/report/statistics.h"
#include "tools/sweep/line.h"

#include <math.h>
#include <stdlib.h>

group group_make(json_t *identity) {
    return (group){.identity = identity,
                   .hashes = json_object(),
                   .outcomes = json_object(),
                   .skills = json_object(),
                   .funnel = json_object(),
                   .errors = json_object(),
                   .glitches = json_array(),
                   .fights = json_array()};
}

/* Adds every number in one tree to its like in another. Rounding makes the order of no account. */
static void add_numbers(json_t *totals, json_t *more) {
    const char *key;
    json_t *value;
    json_object_foreach(more, key, value) {
        if (json_is_number(value))
            json_put(totals, key,
                     json_thousandths(json_number_at(totals, key) + json_number_value(value)));
        if (!json_is_object(value)) continue;
        if (!json_object_get(totals, key)) json_put(totals, key, json_object());
        add_numbers(json_object_get(totals, key), value);
    }
}

/* Says in `moment` which run it is of, and how to see it. */
static json_t *locate(json_t *moment, const json_t *line) {
    const char *recording = recorded_run_path(line);
    int tick = (int)json_number_at(moment, "tick");
    json_put(moment, "seed",
             recording ? json_null() : json_integer((json_int_t)json_number_at(line, "seed")));
    json_put(moment, "command", play_command(line, tick, json_text_at(moment, "agent")));
    return moment;
}

/* The example of each is that with the lowest seed, whichever came first. */
static void add_error(group *runs, json_t *error, const json_t *line) {
    const char *message = json_text_at(error, "message");
    json_t *known = json_object_get(runs->errors, message);
    json_int_t count = json_integer_value(json_object_get(known, "runs")) + 1;
    if (!known || json_number_at(line, "seed") < json_number_at(known, "seed")) {
        known = locate(json_copy(error), line);
        json_put(runs->errors, message, known);
    }
    json_put(known, "runs", json_integer(count));
}

static void add_places(group *runs, const json_t *line) {
    size_t index;
    json_t *each;
    heat_add_route(&runs->layers[HEAT_ROUTES], json_object_get(line, "route"));
    json_array_foreach(json_object_get(line, "detections"), index, each) {
        if (index == 0) heat_add(&runs->layers[HEAT_FIRST_DETECTIONS], each);
        heat_add(&runs->layers[HEAT_DETECTIONS], each);
    }
    json_array_foreach(json_object_get(line, "deaths"), index, each) {
        bool player = json_is_true(json_object_get(each, "player"));
        heat_add(&runs->layers[player ? HEAT_PLAYER_DEATHS : HEAT_OTHER_DEATHS], each);
    }
    json_array_foreach(json_object_get(line, "glitches"), index, each) {
        heat_add(&runs->layers[HEAT_GLITCHES], each);
        json_array_append_new(runs->glitches, locate(json_copy(each), line));
    }
}

/* To win the level is to win the fight, however few have fallen. */
static void add_fight(group *runs, const json_t *line, bool won) {
    json_t *fight = json_object_get(line, "fight");
    if (!json_is_object(fight)) return;
    fight = locate(json_copy(fight), line);
    if (won) json_put(fight, "result", json_string("won"));
    json_array_append_new(runs->fights, fight);
}

static void add_time(time_spent *spent, const json_t *line) {
    const json_t *hours = json_object_get(line, "phase_hours");
    spent->active += llround(json_number_at(line, "active_agent_hours") * TICKS_PER_HOUR);
    for (int phase = SKULK_PHASE_CALM; phase < SKULK_PHASES; phase++)
        spent->phases[phase] += llround(json_number_at(hours, PHASE_NAMES[phase]) * TICKS_PER_HOUR);
}

static sample sample_of(const json_t *line, bool won) {
    bool detected = json_is_number(json_object_get(line, "detected_after"));
    return (sample){.seed = recorded_run_path(line) ? NAN : json_number_at(line, "seed"),
                    .hash = strtoull(json_text_at(line, "hash"), NULL, 16),
                    .won = won,
                    .detected = detected,
                    .detected_after = detected ? json_number_at(line, "detected_after") : NAN,
                    .seconds = json_number_at(line, "ticks") / SKULK_TICKS_PER_SECOND,
                    .glitches = (double)json_array_size(json_object_get(line, "glitches"))};
}

void group_add(group *runs, const json_t *line, bool won) {
    size_t index;
    json_t *error;
    json_array_foreach(json_object_get(line, "errors"), index, error) add_error(runs, error, line);
    if (!line_is_complete(line)) {
        runs->incomplete++;
        return;
    }
    runs->samples = resize(runs->samples, runs->count + 1, sizeof *runs->samples);
    runs->samples[runs->count++] = sample_of(line, won);
    add_time(&runs->spent, line);
    add_fight(runs, line, won);
    funnel_add(runs->funnel, json_object_get(line, "objectives"));
    const char *outcome = json_text_at(line, "outcome");
    if (outcome) json_count(runs->outcomes, outcome);
    add_numbers(runs->skills, json_object_get(line, "skills"));
    add_places(runs, line);
}

static int by_seed(const void *a, const void *b) {
    return compare_numbers(((const sample *)a)->seed, ((const sample *)b)->seed);
}

/* A sort that keeps the order of equals leaves each run's glitches in order of tick. */
static int by_run(const json_t *a, const json_t *b) {
    return compare_numbers(json_number_at(a, "seed"), json_number_at(b, "seed"));
}

void group_sort(group *runs) {
    if (runs->count > 0) qsort(runs->samples, runs->count, sizeof *runs->samples, by_seed);
    json_sort(runs->glitches, by_run);
    json_sort(runs->fights, by_run);
}

void group_free(group *runs) {
    json_t *owned[] = {runs->identity, runs->map,      runs->hashes, runs->outcomes, runs->skills,
                       runs->errors,   runs->glitches, runs->fights, runs->funnel};
    for (int i = 0; i < LENGTH(owned); i++)
        json_decref(owned[i]);
    for (int i = 0; i < HEAT_LAYERS; i++)
        heat_free(&runs->layers[i]);
    free(runs->samples);
}
