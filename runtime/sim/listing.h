/* The spawns and items that the level lists, as the world remembers them: who is still to be woken,
 * and enough of the rest to tell what a new version of the level has changed. */
#ifndef SKULK_SIM_LISTING_H
#define SKULK_SIM_LISTING_H

#include "world/spawn.h"
#include "world/world.h"

extern const system_type LISTING_SYSTEM;

typedef struct listed {
    uint64_t digest;      /* of what makes it this one and not another */
    place at;             /* only an item's has a height */
    name name;            /* of the agent that came of it, or an item's kind */
    const value *dormant; /* the spawn, until it is woken */
} listed;

typedef ARRAY(listed) listed_list;

typedef struct listing {
    world *world;
    listed_list spawns, items;
    vec2 origin;
} listing;

listing *listing_create(world *w);

/* Leaves out of the digest the keys that can change while an agent lives on: its place, its path
 * and its params. */
listed listing_entry(const value *entry, writer *scratch);

/* For each of `next`, the place in `old` of the same thing, or -1. With `may_move`, one that has
 * no twin at its own place is paired with a leftover elsewhere, in order. */
const int *listing_match(arena *pool, const listed_list *old, const listed_list *next,
                         bool may_move);

/* The first dormant spawn from `first` on whose name or squad is `called`; or -1. */
int listing_find_dormant(const listing *all, name called, int first);

#endif
