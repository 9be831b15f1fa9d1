/* How many runs got past each of a mission's objectives. */
#ifndef SKULK_REPORT_FUNNEL_H
#define SKULK_REPORT_FUNNEL_H

#include <jansson.h>

/* Counts the "objectives" of one line of results in `counts`, which starts as an empty object. */
void funnel_add(json_t *counts, const json_t *objectives);

/* A list, in the mission's order. */
json_t *funnel_json(json_t *counts, int runs);

#endif
