/* What links.lua says about each kind of link, and which kinds each archetype may use. */
#ifndef SKULK_WORLD_LINK_KINDS_H
#define SKULK_WORLD_LINK_KINDS_H

#include "grid/storeys.h"
#include "world/system.h"

/* Where links of a kind are made from the geometry. */
typedef struct link_pattern {
    double lowest, highest; /* the far end, above the near one */
    double over;            /* what lies between may be this much higher than either end... */
    double across;          /* ...and this wide */
    bool gaps;              /* it may be open air */
} link_pattern;

/* An entry of links.lua, which explains each field. */
typedef struct link_kind {
    name name, behavior;
    double cost, per_metre, leisure_speed, leisure_cost, max_radius, hop, lane, patience;
    int capacity;
    bool one_way, walked, steep, crouch, hands;
    const value *who, *generate;
    link_pattern pattern; /* if it has a `generate` */
} link_kind;

typedef struct link_kinds {
    const value *list;
    int count;
    link_kind kinds[MOST_LINK_KINDS];
} link_kinds;

bool link_kinds_read(const definitions *scripts, link_kinds *out);

/* Those that one whole archetype may use. */
bool link_kinds_allowed(const definitions *scripts, const link_kinds *all, const value *archetype,
                        link_set *out);

/* NULL for a kind that a reload has taken away. */
static inline const link_kind *link_kind_named(const link_kinds *all, name kind) {
    for (int i = 0; i < all->count; i++)
        if (all->kinds[i].name == kind) return &all->kinds[i];
    return NULL;
}

/* Reads a choice of kinds, as an archetype's `links` or a level's `auto_links` gives it: true or
 * false for all, or a table of those by kind. Any that it leaves out stay as they are in `*set`. */
bool link_kinds_choose(const reader *in, const link_kinds *all, const value *choice, link_set *set);

#endif
