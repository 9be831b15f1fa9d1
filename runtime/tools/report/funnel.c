#include "tools/report/funnel.h"

#include "tools/cli/json.h"
#include "tools/report/statistics.h"
#include "tools/sweep/line.h"

#include <string.h>

/* Runs may list different objectives, so one is known by its place in the list and its text. */
void funnel_add(json_t *counts, const json_t *objectives) {
    size_t index;
    json_t *each;
    json_array_foreach(objectives, index, each) {
        json_t *key = json_sprintf("%d %s", (int)index, json_text_at(each, "text"));
        json_t *row = json_object_get(counts, json_string_value(key));
        if (!row) {
            row = json_pack("{sO si}", "text", json_object_get(each, "text"), "index", (int)index);
            json_put(counts, json_string_value(key), row);
        }
        json_decref(key);
        if (json_is_null(json_object_get(each, "met"))) continue;
        json_count(row, "met");
        json_put(row, "ticks",
                 json_real(json_number_at(row, "ticks") + json_number_at(each, "met")));
    }
}

static int by_order(const json_t *a, const json_t *b) {
    int order = compare_numbers(json_number_at(a, "index"), json_number_at(b, "index"));
    return order ? order : strcmp(json_text_at(a, "text"), json_text_at(b, "text"));
}

json_t *funnel_json(json_t *counts, int runs) {
    json_t *rows = json_sort(json_values(counts), by_order), *list = json_array(), *row;
    size_t index;
    json_array_foreach(rows, index, row) {
        int met = (int)json_number_at(row, "met");
        double seconds = json_number_at(row, "ticks") / SKULK_TICKS_PER_SECOND;
        json_array_append_new(
            list, json_pack("{sO si so so}", "text", json_object_get(row, "text"), "met", met,
                            "rate", estimate_json(estimate_share(met, runs)), "mean_seconds",
                            met ? json_thousandths(seconds / met) : json_null()));
    }
    json_decref(rows);
    return list;
}
