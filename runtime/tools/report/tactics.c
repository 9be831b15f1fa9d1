#include "tools/report/tactics.h"

#include "tools/cli/json.h"
#include "tools/report/statistics.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* Metres along the side of a square of one storey that counts as one place. */
enum { SPOT_SIZE = 2 };

static bool has_result(const json_t *fight, const char *result) {
    return strcmp(json_text_at(fight, "result"), result) == 0;
}

/* Counts a fight in the row that has some key, and gives that row. */
static json_t *count_in(json_t *rows, const char *key, const json_t *fight) {
    json_t *row = json_object_get(rows, key);
    if (!row) {
        row = json_pack("{sO si si si si}", "tactic", json_object_get(fight, "tactic"), "fights", 0,
                        "won", 0, "drawn", 0, "lost", 0);
        json_put(rows, key, row);
    }
    json_count(row, "fights");
    json_count(row, has_result(fight, "won")    ? "won"
                    : has_result(fight, "lost") ? "lost"
                                                : "drawn");
    return row;
}

static double surest_rate(const json_t *row) {
    return json_number_at(json_object_get(row, "win_rate"), "low");
}

/* By the low end of the interval, so that one lucky fight does not come first. */
static int by_success(const json_t *a, const json_t *b) {
    return compare_numbers(surest_rate(b), surest_rate(a));
}

/* Those that have won at least so often. Takes over `rows`. */
static json_t *ranked(json_t *rows, int least_won) {
    json_t *list = json_array(), *row;
    const char *key;
    json_object_foreach(rows, key, row) {
        int won = (int)json_number_at(row, "won"), fights = (int)json_number_at(row, "fights");
        json_put(row, "win_rate", estimate_json(estimate_share(won, fights)));
        if (won >= least_won) json_array_append(list, row);
    }
    json_decref(rows);
    return json_sort(list, by_success);
}

json_t *tactics_json(const json_t *fights) {
    json_t *rows = json_object(), *fight;
    size_t index;
    json_array_foreach(fights, index, fight) count_in(rows, json_text_at(fight, "tactic"), fight);
    return ranked(rows, 0);
}

json_t *tactics_spots_json(const json_t *fights) {
    json_t *rows = json_object(), *fight;
    size_t index;
    json_array_foreach(fights, index, fight) {
        json_t *key =
            json_sprintf("%.0f %.0f %.0f %s", floor(json_number_at(fight, "x") / SPOT_SIZE),
                         floor(json_number_at(fight, "y") / SPOT_SIZE),
                         json_number_at(fight, "storey"), json_text_at(fight, "tactic"));
        json_t *row = count_in(rows, json_string_value(key), fight);
        if (has_result(fight, "won") && !json_object_get(row, "example"))
            json_object_set(row, "example", fight);
        json_decref(key);
    }
    return ranked(rows, 1);
}
