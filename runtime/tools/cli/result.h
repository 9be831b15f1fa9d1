/* What `run` or `check` found about one level. It is built as JSON; the summary for people is
 * printed from the same object, so the two cannot disagree. */
#ifndef SKULK_CLI_RESULT_H
#define SKULK_CLI_RESULT_H

#include "tools/cli/json.h"
#include "tools/cli/options.h"
#include "tools/cli/program.h"

typedef struct result {
    json_t *fields; /* "format", "level", "errors", "warnings", and whatever the command adds */
    exit_status status;
} result;

/* `level` may be NULL. */
result result_begin(const char *level);

/* The world that the options describe; or NULL, with the errors listed. */
skulk_world *result_open(result *found, const options *given, const char *level);

/* Takes over `value`. */
void result_set(result *found, const char *key, json_t *value);

/* Lists an error, and prints it to stderr. */
void result_fail(result *found, skulk_status status, const char *message);

/* The same for a call on a world, if it failed. True if it did not. */
bool result_expect(result *found, const skulk_world *world, skulk_status status);

/* Finishes the world's checks, then lists and prints its errors and warnings. False if the world
 * is no longer usable. */
bool result_audit(result *found, skulk_world *world);

/* Does nothing unless the options ask for one. */
void result_screenshot(result *found, skulk_world *world, const options *given);

/* Prints "no errors, 2 warnings", with no end of line. */
void result_print_counts(const result *found);

/* Prints the result on one line if `json` is set, frees it, and returns its status. */
exit_status result_end(result *found, bool json);

/* The "s" of a plural. */
const char *plural(long long count);

#endif
