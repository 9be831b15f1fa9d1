/* Checking a line of results, so that those who read it need not. */
#ifndef SKULK_SWEEP_LINE_CHECK_H
#define SKULK_SWEEP_LINE_CHECK_H

#include "skulk/skulk.h"

#include <jansson.h>

/* Whether every field is there, of its type and in its range. Unknown fields pass. Numbers
 * are left spelled as a sweep spells them. */
bool line_check(json_t *line, skulk_error *error);

#endif
