/* The links of a level with height: those that it lists, and those that its geometry suggests. */
#ifndef SKULK_WORLD_LINKS_H
#define SKULK_WORLD_LINKS_H

#include "world/world.h"

/* Brings the storeys' passages up to date. */
void links_lay(const world *w);

/* The same, if a cell, the level or the rules have changed since. NULL for a flat level. */
static inline storeys *links_refresh(const world *w) {
    if (w->storeys && (w->storeys->stale || w->storeys->changed)) links_lay(w);
    return w->storeys;
}

void links_draw(const world *w, canvas *out);

#endif
