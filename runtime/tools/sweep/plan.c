#include "tools/sweep/plan.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 1000, MOST_RUNS = 100000000 };

/* Values are rounded to this, so that 0.1 + 0.2 is 0.3 and the end of a range is reached. */
static const double BILLION = 1e9;

/* Takes over `value`. */
static bool add_value(json_t *list, json_t *value, skulk_error *error) {
    bool repeated = json_index(list, value) >= 0;
    json_array_append_new(list, value);
    if (json_string_length(value) == 0) return complain(error, "a value is empty, or not UTF-8.");
    if (repeated) return complain(error, "%.80s comes twice.", json_string_value(value));
    return json_array_size(list) <= MOST_VALUES ||
           complain(error, "that is more than %d values.", MOST_VALUES);
}

static bool read_list(json_t *list, const char *text, skulk_error *error) {
    for (;;) {
        size_t length = strcspn(text, ",");
        if (!add_value(list, length ? json_stringn(text, length) : NULL, error)) return false;
        if (!text[length]) return true;
        text += length + 1;
    }
}

static bool read_number(const char **text, char ending, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool read = end > *text && *end == ending && isfinite(*number);
    *text = end + 1;
    return read;
}

static bool read_range(json_t *list, const char *text, skulk_error *error) {
    double from, to, step;
    if (!read_number(&text, ':', &from) || !read_number(&text, ':', &to) ||
        !read_number(&text, '\0', &step))
        return complain(error, "a range is three numbers, FROM:TO:STEP.");
    if (step <= 0 || to < from) return complain(error, "a range goes upward, by a step above 0.");
    for (int i = 0; i <= (to - from) / step + 1 / BILLION; i++) {
        double value = round((from + i * step) * BILLION) / BILLION + 0.0; /* never -0 */
        if (!add_value(list, json_sprintf("%.15g", value), error)) return false;
    }
    return true;
}

static bool read_variation(plan *out, setting varied, skulk_error *error) {
    if (json_object_get(out->values, varied.param)) return complain(error, "it is varied twice.");
    json_t *list = json_array();
    json_put(out->values, varied.param, list);
    bool is_range = strchr(varied.text, ':') && !strchr(varied.text, ',');
    return (is_range ? read_range : read_list)(list, varied.text, error);
}

bool plan_make(plan *out, const options *given, skulk_error *error) {
    *out = (plan){.given = given, .values = json_object()};
    for (int i = 0; i < given->variation_count; i++) {
        skulk_error cause = {""};
        if (!read_variation(out, given->variations[i], &cause))
            return complain(error,
                            "skulk: --vary %.80s: %s Write it like this: --vary "
                            "patrol.speed=1:3:0.5, or --vary patrol.speed=1,2,4",
                            given->variations[i].param, cause.message);
    }
    double seeds = (double)(given->last_seed - given->first_seed + 1), count = seeds;
    const char *param;
    json_t *list;
    json_object_foreach(out->values, param, list) count *= (double)json_array_size(list);
    if (count > MOST_RUNS)
        return complain(error,
                        "skulk: that is %.0f runs, and a sweep makes at most %d. Take fewer "
                        "seeds or values.",
                        count, MOST_RUNS);
    out->count = (int)count;
    out->combinations = (int)(count / seeds);
    return true;
}

void plan_free(plan *all) {
    json_decref(all->values);
}

uint64_t plan_seed(const plan *all, int run) {
    return all->given->first_seed + run / all->combinations;
}

json_t *plan_varied(const plan *all, int run) {
    json_t *varied = json_object(), *list;
    const char *param;
    size_t rest = run % all->combinations;
    json_object_foreach(all->values, param, list) {
        json_object_set(varied, param, json_array_get(list, rest % json_array_size(list)));
        rest /= json_array_size(list);
    }
    return varied;
}

/* Dealt by seed, so that more seeds leave each run where it was; and diagonally, so that no shard
 * gets all of the slowest value. */
bool plan_is_in_shard(const plan *all, int run) {
    int shards = all->given->shards;
    return (int)((plan_seed(all, run) + run % all->combinations) % shards) ==
           all->given->shard % shards;
}

int plan_find(const plan *all, uint64_t seed, const json_t *varied) {
    if (seed < all->given->first_seed || seed > all->given->last_seed) return -1;
    int run = (int)(seed - all->given->first_seed) * all->combinations, stride = 1;
    const char *param;
    json_t *list;
    json_object_foreach(all->values, param, list) {
        int index = json_index(list, json_object_get(varied, param));
        if (index < 0) return -1;
        run += index * stride;
        stride *= (int)json_array_size(list);
    }
    return run;
}
