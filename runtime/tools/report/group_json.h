/* What a report says of one group. */
#ifndef SKULK_REPORT_GROUP_JSON_H
#define SKULK_REPORT_GROUP_JSON_H

#include "tools/report/group.h"

/* Its fields are published, in docs/reference/sweep-results.md. */
json_t *group_json(const group *runs);

/* What the page draws: "curve", "longest" and "heat". These are the page's alone, and may change.
 */
json_t *group_figures_json(group *runs);

/* Sets "active_agent_hours", and "glitches": their count and rate, in all and by kind. Sets
 * "phases" to the same for each phase. */
void put_glitch_rates(json_t *into, const json_t *glitches, const time_spent *spent);

#endif
