/* Messages that say where, what, and how to mend it. */
#ifndef SKULK_BASE_PROBLEM_H
#define SKULK_BASE_PROBLEM_H

#include "base/compiler.h"
#include "skulk/skulk.h"

#include <stdarg.h>

typedef skulk_error problem;

/* Starts the message with "file:line: ", as far as those are known (not NULL, not 0). Returns
 * false, so that a reader can `return problem_set(...)`. */
bool problem_set(problem *out, const char *file, int line, const char *format, ...) PRINTF_LIKE(4);
bool problem_vset(problem *out, const char *file, int line, const char *format, va_list arguments);

bool problem_append(problem *out, const char *format, ...) PRINTF_LIKE(2);

/* Whether two words differ by at most one letter, or one swap of neighbours, ignoring case. */
bool within_a_slip(const char *a, const char *b);

/* Finds what a mistyped word was meant to be. Set `typed`, offer each known word, then append. */
typedef struct suggestion {
    const char *typed;
    const char *nearest;
    int distance;
    int offered;
    char known[240];
} suggestion;

void suggestion_offer(suggestion *hint, const char *word);
bool suggestion_is_near(const suggestion *hint);

/* Appends ` Did you mean "nearest"?`, or the known words if none is near. Returns false. */
bool suggestion_append(const suggestion *hint, problem *out);

#endif
