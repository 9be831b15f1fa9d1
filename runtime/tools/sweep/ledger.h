/* The file that a sweep writes: which runs it has already, and adding to it. */
#ifndef SKULK_SWEEP_LEDGER_H
#define SKULK_SWEEP_LEDGER_H

#include "skulk/tools.h"
#include "tools/sweep/plan.h"

typedef struct ledger {
    skulk_output file;
    bool *done; /* for each run of the plan */
    bool made;  /* the file was not there before */
    bool has_map;
    int runs, troubled, glitches; /* in the whole file; a troubled run's status is not "ok" */
} ledger;

/* Opens or makes the file, and locks it. One that holds anything but runs with this heading is
 * refused untouched; otherwise a half-written last line is cut off. Close it even on failure. */
bool ledger_open(ledger *book, const char *path, const plan *all, const json_t *heading,
                 skulk_error *error);

/* The line is out of this process by the time that this returns. */
bool ledger_add(ledger *book, const json_t *line, skulk_error *error);

/* Fails if the lines have been lost. */
bool ledger_close(ledger *book, skulk_error *error);

#endif
