/* One import in progress. All that it allocates ends with it, so a refusal simply jumps out, and
 * the readers need not check each other's results. */
#ifndef SKULK_IMPORT_JOB_H
#define SKULK_IMPORT_JOB_H

#include "base/name_map.h"
#include "level/reading.h"

typedef struct job {
    level_reading *from;
    memory memory; /* borrows from the world's */
    arena pool;
    names names;
    memory *whole; /* its `escape` is the way out, for a refusal too */
    int64_t steps;
    int values;
    name_map findings;
} job;

/* Runs `work`, and copies its tree to the reading's pool; or gives NULL, with a problem. */
const value *job_run(level_reading *from, const value *(*work)(job *j));

typedef enum job_ending { JOB_UNENDED, JOB_STARVED, JOB_REFUSED } job_ending;

/* Runs `work`, and returns even if that ends the job. A library's callback works through this, so
 * that nothing jumps across the library. Once that is cleared up, job_end() carries on out. */
job_ending job_try(job *j, void (*work)(void *context), void *context);
_Noreturn void job_end(job *j, job_ending how);

/* Ends the job with the problem that is already set. */
_Noreturn void job_abandon(job *j);
_Noreturn void job_refuse(job *j, const value *place, const char *format, ...) PRINTF_LIKE(3);
void job_warn(job *j, const value *place, const char *format, ...) PRINTF_LIKE(3);

/* Counts work, and refuses a level that asks for more than any real one does. */
void job_spend(job *j, const value *place, int64_t steps);

/* Adds a finding. Tallying adds to an equal one, if there is one. */
void job_report(job *j, skulk_finding found);
void job_tally(job *j, skulk_finding found);

/* Interned text, cut short if it is very long. */
name job_format(job *j, const char *format, ...) PRINTF_LIKE(2);

#define JOB_NEW(j, type, count) ARENA_NEW(&(j)->pool, type, count)

#endif
