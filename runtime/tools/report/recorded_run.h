/* Somebody's recording, as one more line of results. */
#ifndef SKULK_REPORT_RECORDED_RUN_H
#define SKULK_REPORT_RECORDED_RUN_H

#include "tools/cli/options.h"

#include <jansson.h>

/* Leaves the file where it was. A pipe is never one. */
bool is_recording(FILE *file);

/* Simulates it again, under its own scripts. NULL on failure. */
json_t *recorded_run_read(const options *given, const char *path, json_t *warnings,
                          skulk_error *error);

/* NULL for a line from a sweep. */
const char *recorded_run_path(const json_t *line);

#endif
