/* Finding the level that was asked for in an LDtk project, and those that are its other storeys. */
#ifndef SKULK_IMPORT_LDTK_STACK_H
#define SKULK_IMPORT_LDTK_STACK_H

#include "import/plan.h"

enum { MOST_PIXELS = 100000000 };

typedef struct ldtk_level {
    const value *source;
    box bounds; /* in pixels, from the top left of the whole stack */
    double depth;
} ldtk_level;

typedef ARRAY(ldtk_level) ldtk_stack;

/* The one that was asked for comes first. The rest lie over or under it, or under one another, in
 * their world. Depth is often only for display, so they count only if there is a link among them
 * or one says which storey it is. */
ldtk_stack ldtk_pick_stack(plan *p, const value *project);

/* An entity's first point or reference, or the last of its first list of them; or NULL. */
const value *ldtk_far_end(const value *entity, const value **field);

#endif
