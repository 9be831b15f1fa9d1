/* Prints each of a world's reports to stderr, once for as long as it stands. */
#ifndef SKULK_VIEWER_FAULT_LOG_H
#define SKULK_VIEWER_FAULT_LOG_H

#include "skulk/skulk.h"

typedef struct fault_log {
    uint64_t *printed; /* a hash of each report's message, in the world's order */
    int count;
} fault_log;

/* Costs nothing while no report has been added. A reload can also take reports away: after one,
 * or with another world, pass `reloaded`. */
void fault_log_update(fault_log *log, const skulk_world *world, bool reloaded);
void fault_log_free(fault_log *log);

#endif
