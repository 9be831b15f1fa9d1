/* A line of results: one run, as JSON. docs/reference/sweep-results.md says what each field means.
 * A released field keeps its name and its meaning; new ones may be added under the same format
 * number. */
#ifndef SKULK_SWEEP_LINE_H
#define SKULK_SWEEP_LINE_H

#include "skulk/tools.h"
#include "tools/cli/options.h"

#include <jansson.h>

enum { LINE_FORMAT = 1, TICKS_PER_HOUR = 3600 * SKULK_TICKS_PER_SECOND };

/* NULL for no phase. */
extern const char *const PHASE_NAMES[SKULK_PHASES];

/* How every line starts, even one that was cut short. */
#define LINE_START "{\"format\":"

#define LINE_STYLE (JSON_COMPACT | JSON_REAL_PRECISION(10))

/* The fields that all the runs of one sweep share: "format", "settings" and "version". */
json_t *line_heading(const options *given, const skulk_world *world);

/* Whether two lines or headings are of one sweep. If not, says how the first differs. */
bool line_matches(const json_t *line, const json_t *heading, skulk_error *error);

/* Whether it was played to an outcome or to the time limit, with or without script faults. */
bool line_is_complete(const json_t *line);

json_t *line_digest(uint64_t digest);

#endif
