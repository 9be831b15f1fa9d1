/* What a change did: each group, against its like among the files after --against. */
#ifndef SKULK_REPORT_COMPARISON_H
#define SKULK_REPORT_COMPARISON_H

#include "tools/report/collection.h"

/* A list, with an object for each group that has a like. */
json_t *comparisons_json(const collection *all);

#endif
