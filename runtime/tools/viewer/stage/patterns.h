/* The marks that tell one of a level's own map characters from another. */
#ifndef SKULK_VIEWER_STAGE_PATTERNS_H
#define SKULK_VIEWER_STAGE_PATTERNS_H

#include "skulk/tools.h"
#include "tools/viewer/ui/paint.h"

/* Fills one cell. Each pattern joins up with that of the cell beside it. */
void pattern_draw(painter *out, rect cell, skulk_pattern which, char letter, pen with);

#endif
