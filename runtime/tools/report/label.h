/* A few words that tell a group from the others in its report. */
#ifndef SKULK_REPORT_LABEL_H
#define SKULK_REPORT_LABEL_H

#include "tools/report/collection.h"

/* Such as "depot, raider, hard, patrol.speed=2". */
json_t *label_json(const collection *all, const group *runs);

#endif
