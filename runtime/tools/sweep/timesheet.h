/* How long each archetype has spent in each skill and state. */
#ifndef SKULK_SWEEP_TIMESHEET_H
#define SKULK_SWEEP_TIMESHEET_H

#include "skulk/tools.h"

#include <jansson.h>

/* Ready to use when zeroed. It points to a world's names, so it must not outlast that world. */
typedef struct timesheet {
    struct timesheet_row *rows;
    int *recent_rows; /* for each place in the list of activities, the row that it last had */
    int row_count, recent_count;
    int64_t active_ticks, phase_ticks[SKULK_PHASES];
    const skulk_activity *latest; /* `recent_count` of them, until the next tick */
} timesheet;

/* Call after each tick. */
skulk_status timesheet_add_tick(timesheet *sheet, skulk_world *world);

/* Counts the start of a skill, which may be over within the tick. */
void timesheet_add_start(timesheet *sheet, skulk_world *world, skulk_agent agent,
                         const char *skill);

/* As of the latest tick that was added. */
skulk_phase timesheet_phase(const timesheet *sheet, skulk_agent agent);

/* By archetype and skill. Those skills and states that never ran are there too, with zeros. */
json_t *timesheet_json(const timesheet *sheet);

void timesheet_free(timesheet *sheet);

#endif
