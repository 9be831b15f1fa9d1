/* Keeps a history within its limit. */
#ifndef SKULK_TIMELINE_THINNING_H
#define SKULK_TIMELINE_THINNING_H

#include "timeline/history.h"

/* Leaves room for the stretch that has just begun. The last two stretches are never touched. */
void history_thin(history *h);

void stretch_free(stretch *part);

#endif
