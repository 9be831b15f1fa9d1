/* What a report says of one group. */
#ifndef SKULK_REPORT_GROUP_JSON_H
#define SKULK_REPORT_GROUP_JSON_H

#include "report/group.h"

/* Its fields are published, in docs/playtesting.md. */
json_t *group_json(const group *runs);

/* What the page draws: "curve", "longest" and "heat". These are the page's alone, and may change.
 */
json_t *group_figures_json(group *runs);

/* For a list of glitches: "count", "per_100_hours" of activity, and "kinds", each with both. */
json_t *glitch_rates_json(const json_t *glitches, int64_t active_ticks);

#endif
