/* Dealing a mesh's solids out to storeys, each of which has room for one in a cell. */
#ifndef SKULK_IMPORT_MESH_STOREYS_H
#define SKULK_IMPORT_MESH_STOREYS_H

#include "grid/grid.h"
#include "import/mesh_solids.h"
#include "import/tree.h"

/* A cell of a storey: a floor, its own or borrowed; or else a part of a solid that is in the way.
 */
typedef struct slot {
    solid *of; /* NULL is open air */
    int foot;  /* for what is in the way, the height of the floor that it stands beside */
    bool is_floor;
} slot;

typedef struct stack {
    solids *all;
    int count;
    slot *storeys[MOST_STOREYS];
} stack;

/* Refuses a mesh that has no floor, or that needs more storeys than a level can have. */
void stack_deal(stack *out, solids *all);

/* ---- mesh_text.c ---- */

/* Adds `legend` and `storeys` to a native level. */
void stack_write(const stack *dealt, table *level);

#endif
