/* What has gone wrong in the scripts or the level: each thing once, with a count. */
#ifndef SKULK_SCRIPT_REPORTS_H
#define SKULK_SCRIPT_REPORTS_H

#include "base/array.h"
#include "base/problem.h"

typedef enum report_kind {
    REPORT_LEVEL_WARNING = 1 << 0,
    REPORT_SCRIPT_WARNING = 1 << 1,
    REPORT_LOAD_ERROR = 1 << 2,
    REPORT_FAULT = 1 << 3,
    REPORT_FINDING = 1 << 4, /* found by looking, so finding it again adds nothing to its count */
    REPORT_STRAY = 1 << 5,   /* the past being shown is not what happened */
    REPORT_NAME_WARNING = 1 << 6 /* a script has named something that the level lacks */
} report_kind;

typedef struct report {
    report_kind kind;
    uint64_t identity;
    int count;
    bool logged;
    problem text;
    char traceback[1024];
} report;

static inline bool report_is_warning(const report *about) {
    return about->kind & (REPORT_LEVEL_WARNING | REPORT_SCRIPT_WARNING | REPORT_NAME_WARNING);
}

/* Ready to use once `memory` is set. */
typedef struct reports {
    memory *memory;
    ARRAY(report) list;
    bool muted; /* faults go uncounted while the past is being simulated again */
} reports;

/* Reports with one `identity` are the same thing happening again. 0 goes by the text. */
void reports_add(reports *all, report_kind kind, uint64_t identity, const problem *text,
                 const char *traceback);

/* `kinds` is report kinds or-ed together. */
void reports_clear(reports *all, unsigned kinds);
bool reports_any(const reports *all, unsigned kinds);

#endif
