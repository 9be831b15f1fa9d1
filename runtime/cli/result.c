#include "cli/result.h"

#include "cli/setup.h"
#include "skulk/tools.h"
#include "viewer/viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of the character that starts `text`, or 0 if jansson would refuse it. */
static size_t character_length(const char *text) {
    for (size_t length = 1; length <= 4 && text[length - 1]; length++) {
        json_t *accepted = json_stringn(text, length);
        if (!accepted) continue;
        json_decref(accepted);
        return length;
    }
    return 0;
}

json_t *json_text(const char *text) {
    static const char replacement[3] = {'\xEF', '\xBF', '\xBD'};
    json_t *string = text ? json_string(text) : json_null();
    if (string || !text) return string;

    char *mended = resize(NULL, sizeof replacement, strlen(text) + 1);
    size_t used = 0;
    while (*text) {
        size_t length = character_length(text), size = length ? length : sizeof replacement;
        memcpy(mended + used, length ? text : replacement, size);
        used += size;
        text += length ? length : 1;
    }
    string = json_stringn(mended, used);
    free(mended);
    return string;
}

void json_put(json_t *object, const char *name, json_t *value) {
    json_t *key = json_text(name);
    json_object_set_new(object, json_string_value(key), value);
    json_decref(key);
}

json_t *json_thousandths(double number) {
    return json_real(round(number * 1000) / 1000);
}

double json_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

const char *plural(long long count) {
    return count == 1 ? "" : "s";
}

result result_begin(const char *level) {
    json_t *fields = json_pack("{so s[] s[]}", "level", json_text(level), "errors", "warnings");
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
    fprintf(stderr, "%s%s", report->message, report->warning ? " [warning]" : "");
    if (report->count > 1) fprintf(stderr, " [%d times]", report->count);
    fputc('\n', stderr);
    if (*report->traceback) fprintf(stderr, "%s\n", report->traceback);
}

bool result_audit(result *found, skulk_world *world) {
    if (!result_expect(found, world, skulk_world_audit(world))) return false;
    skulk_report report;
    for (int i = 0; skulk_world_report(world, i, &report); i++) {
        print_report(&report);
        add_message(found, report.warning ? "warnings" : "errors", report.message);
        if (!report.warning) found->status = graver(found->status, EXIT_FAULTS);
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
