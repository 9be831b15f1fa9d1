/* The reader of each editor's levels. Each opens the plan and fills it. */
#ifndef SKULK_IMPORT_EDITORS_H
#define SKULK_IMPORT_EDITORS_H

#include "import/plan.h"

void tiled_read(plan *p, const value *map);
void ldtk_read(plan *p, const value *project);

/* A mesh has no use for the plan's cells. This adds its own to the level. */
void mesh_read(plan *p, table *level);

#endif
