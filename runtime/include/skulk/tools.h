/* What the viewer and the skulk program need beyond the public headers. Neither this nor its folder
 * is installed, and any release may change them. */
#ifndef SKULK_TOOLS_H
#define SKULK_TOOLS_H

#include "skulk/inspect.h"
#include "skulk/tools/debugging.h"
#include "skulk/tools/editing.h"
#include "skulk/tools/figures.h"
#include "skulk/tools/files.h"
#include "skulk/tools/following.h"
#include "skulk/tools/map.h"
#include "skulk/tools/meddling.h"
#include "skulk/tools/overlays.h"
#include "skulk/tools/runs.h"
#include "skulk/tools/timeline.h"

/* The likeliest meaning of a mistyped word, or NULL. Leading dashes do not count. */
SKULK_API const char *skulk_nearest_word(const char *typed, const char *const *words, int count);

#endif
