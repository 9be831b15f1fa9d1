/* skulk report: adds up sweeps and recordings, as a page, a summary or JSON. */
#include "tools/cli/commands.h"
#include "tools/cli/result.h"
#include "tools/cli/standard_streams.h"
#include "tools/report/comparison.h"
#include "tools/report/group_json.h"
#include "tools/report/label.h"
#include "tools/report/page.h"
#include "tools/report/summary.h"

#include <string.h>

enum { REPORT_FORMAT = 1 };

/* The index of a map among `maps`, to which it is added if need be; or null. */
static json_t *place_of(json_t *maps, json_t *map) {
    if (!map) return json_null();
    if (json_index(maps, map) < 0) json_array_append(maps, map);
    return json_integer(json_index(maps, map));
}

static json_t *figures_json(collection *all) {
    json_t *list = json_array(), *maps = json_array();
    for (group *runs = all->groups; runs < all->groups + all->count; runs++) {
        json_t *each = group_figures_json(runs);
        json_put(each, "map", place_of(maps, runs->map));
        json_array_append_new(list, each);
    }
    return json_pack("{so so}", "groups", list, "maps", maps);
}

static json_t *groups_json(const collection *all) {
    json_t *list = json_array();
    for (const group *runs = all->groups; runs < all->groups + all->count; runs++) {
        json_t *each = group_json(runs);
        json_put(each, "label", label_json(all, runs));
        json_array_append_new(list, each);
    }
    return list;
}

/* A baseline's glitches are those of scripts that have since changed, so they are left out. */
static void put_all_glitches(json_t *report, const collection *all) {
    json_t *glitches = json_array();
    time_spent spent = {0};
    for (const group *runs = all->groups; runs < all->groups + all->count; runs++) {
        if (group_is(runs, "baseline")) continue;
        json_array_extend(glitches, runs->glitches);
        spent.active += runs->spent.active;
        for (int phase = 0; phase < SKULK_PHASES; phase++)
            spent.phases[phase] += runs->spent.phases[phase];
    }
    put_glitch_rates(report, glitches, &spent);
    json_decref(glitches);
}

/* A level with outcomes of its own would otherwise seem impossible to win. */
static void warn_of_strange_outcomes(const collection *all) {
    const char *strange = NULL, *outcome;
    json_t *count;
    for (const group *runs = all->groups; runs < all->groups + all->count; runs++) {
        for (int i = 0; i < runs->count; i++)
            if (runs->samples[i].won) return;
        json_object_foreach(runs->outcomes, outcome, count) {
            if (strcmp(outcome, "caught") != 0) strange = outcome;
        }
    }
    if (strange)
        json_array_append_new(all->warnings,
                              json_sprintf("No run counts as won, but some end in \"%s\". If that "
                                           "is a win, name it with --win.",
                                           strange));
}

static json_t *report_json(const collection *all, const options *given) {
    json_t *comparisons = comparisons_json(all);
    if (given->win_count == 0) warn_of_strange_outcomes(all);
    if (given->against >= 0 && json_array_size(comparisons) == 0)
        json_array_append_new(
            all->warnings,
            json_string(
                "Nothing is compared, since no runs have one closest match after --against."));
    json_t *report = json_pack("{si sO sO so so}", "format", REPORT_FORMAT, "winning_outcomes",
                               all->wins, "warnings", all->warnings, "groups", groups_json(all),
                               "comparisons", comparisons);
    put_all_glitches(report, all);
    return report;
}

static bool write_page(collection *all, json_t *report, const char *path, skulk_error *error) {
    json_t *data = json_pack("{sO so}", "report", report, "figures", figures_json(all));
    bool written = page_write(data, path, error);
    json_decref(data);
    return written;
}

static bool publish(collection *all, const options *given, skulk_error *error) {
    json_t *report = report_json(all, given);
    summary_print_warnings(report);
    const char *page = given->out || given->json ? given->out : "report.html";
    bool written =
        !page || (streams_avoid(page, given, error) && write_page(all, report, page, error));
    if (written && given->json) {
        json_dumpf(report, stdout, REPORT_STYLE);
        putchar('\n');
    } else if (written) {
        summary_print(report);
        printf("Ranges are 95%% confidence intervals. The whole report is %s\n", page);
    }
    json_decref(report);
    return written;
}

exit_status command_report(const options *given) {
    collection all;
    skulk_error error = {""};
    bool fine = collection_read(&all, given, &error) && publish(&all, given, &error);
    if (!fine) fprintf(stderr, "%s\n", error.message);
    collection_free(&all);
    return fine ? EXIT_FINE : EXIT_BAD_INPUT;
}
