#include "tools/cli/result.h"

#include "skulk/tools.h"
#include "tools/cli/setup.h"
#include "tools/viewer/viewer.h"

#include <string.h>

enum { RESULT_FORMAT = 1 };

const char *plural(long long count) {
    return count == 1 ? "" : "s";
}

result result_begin(const char *level) {
    json_t *fields = json_pack("{si so s[] s[]}", "format", RESULT_FORMAT, "level",
                               json_text(level), "errors", "warnings");
    return (result){fields, EXIT_FINE};
}

void result_set(result *found, const char *key, json_t *value) {
    json_object_set_new(found->fields, key, value);
}

static void add_message(result *found, const char *list, const char *message) {
    json_array_append_new(json_object_get(found->fields, list), json_text(message));
}

void result_fail(result *found, skulk_status status, const char *message) {
    fprintf(stderr, "%s\n", message);
    add_message(found, "errors", message);
    found->status = graver(found->status, exit_status_for(status));
}

skulk_world *result_open(result *found, const options *given, const char *level) {
    skulk_world *world;
    skulk_error error;
    skulk_status status = setup_world(given, level, &world, &error);
    /* A level's mistakes come a line each. */
    for (char *line = error.message, *end; status != SKULK_OK && line;
         line = end ? end + 1 : NULL) {
        end = status == SKULK_BAD_FILE ? strchr(line, '\n') : NULL;
        if (end) *end = '\0';
        result_fail(found, status, line);
    }
    return world;
}

bool result_expect(result *found, const skulk_world *world, skulk_status status) {
    if (status != SKULK_OK) result_fail(found, status, skulk_world_error(world));
    return status == SKULK_OK;
}

static void print_report(const skulk_report *report) {
    fprintf(stderr, "%s%s", report->message, report->severity == SKULK_WARNING ? " [warning]" : "");
    if (report->count > 1) fprintf(stderr, " [%d times]", report->count);
    fputc('\n', stderr);
    if (*report->traceback) fprintf(stderr, "%s\n", report->traceback);
}

bool result_audit(result *found, skulk_world *world) {
    if (!result_expect(found, world, skulk_world_audit(world))) return false;
    skulk_report report = {.size = sizeof report};
    for (int i = 0; skulk_world_report(world, i, &report); i++) {
        print_report(&report);
        add_message(found, report.severity == SKULK_WARNING ? "warnings" : "errors",
                    report.message);
        if (report.severity == SKULK_ERROR) found->status = graver(found->status, EXIT_FAULTS);
    }
    return true;
}

void result_screenshot(result *found, skulk_world *world, const options *given) {
    if (!given->screenshot) return;
    skulk_error error = {""};
    if (given->watched && !skulk_world_find_agent(world, given->watched).id) {
        complain(&error,
                 "skulk: --watch: no agent is named \"%.80s\" when the picture is taken. "
                 "`skulk run --json` lists the cast.",
                 given->watched);
        result_fail(found, SKULK_BAD_ARGUMENT, error.message);
    }
    viewer_def picture = {
        .title = given->levels[0], .look = options_look(given), .screenshot = given->screenshot};
    if (!viewer_screenshot(world, &picture, &error))
        result_fail(found, SKULK_BAD_FILE, error.message);
}

void result_print_counts(const result *found) {
    int errors = (int)json_array_size(json_object_get(found->fields, "errors"));
    int warnings = (int)json_array_size(json_object_get(found->fields, "warnings"));
    if (errors == 0) printf("no errors");
    if (errors > 0) printf("%d error%s", errors, plural(errors));
    if (warnings > 0) printf(", %d warning%s", warnings, plural(warnings));
}

exit_status result_end(result *found, bool json) {
    if (json) {
        json_dumpf(found->fields, stdout, JSON_REAL_PRECISION(10));
        putchar('\n');
    }
    json_decref(found->fields);
    return found->status;
}
