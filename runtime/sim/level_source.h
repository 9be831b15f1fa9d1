/* Reading a level as it was written, which is what knows the lines. */
#ifndef SKULK_SIM_LEVEL_SOURCE_H
#define SKULK_SIM_LEVEL_SOURCE_H

#include "world/space.h"

static inline bool place_of(const world *w, const value *entry, place *at) {
    const value *x = value_get(entry, "x"), *y = value_get(entry, "y");
    if (!value_is_numeric(x) || !value_is_numeric(y)) return false;
    *at = space_lowest(w, (vec2){value_number(x), value_number(y)});
    if (value_is_numeric(value_get(entry, "z"))) at->z = value_number(value_get(entry, "z"));
    return true;
}

#endif
