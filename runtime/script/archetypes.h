/* Makes each archetype whole: the defaults, then each ancestor, then itself, then the difficulty.
 */
#ifndef SKULK_SCRIPT_ARCHETYPES_H
#define SKULK_SCRIPT_ARCHETYPES_H

#include "world/system.h"

/* The keys that are dealt with here or in params.h; ends in NULL. */
extern const char *const MERGING_KEYS[];

/* A map of the whole archetypes, with their params checked against `declared`; or NULL on a
 * problem. */
const value *archetypes_merge(const definitions *defined, const value *declared,
                              const char *difficulty);

#endif
