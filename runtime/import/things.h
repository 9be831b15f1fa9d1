/* From objects and entities to the entries of a native level. */
#ifndef SKULK_IMPORT_THINGS_H
#define SKULK_IMPORT_THINGS_H

#include "import/plan.h"

/* What a layer passes on to what is in it. */
typedef struct heritage {
    meaning meaning;
    facts facts;
    bool has_claims; /* properties say whether it blocks the way */
    bool is_floor;
    const char *link; /* the kind that its name suggests, or NULL */
    int coat;
} heritage;

/* A tile's own words outrank its layer's, but take nothing from what the mapping file says. */
facts facts_of_tile_in(heritage layer, claims said, meaning own);

/* Settles a thing's meaning and facts, from its own words and properties and then its layer's.
 * A meaning that it has already is kept. */
void thing_interpret(plan *p, thing *t, heritage layer);

/* Whether it will be part of the level. */
bool thing_is_recognised(const thing *t);

/* Adds the groups, paths, spawns and the rest to `level`, and reports every thing. */
void things_write(plan *p, table *level);

#endif
