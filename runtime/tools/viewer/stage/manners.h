/* The colour, weight and depth of each style of debug shape. */
#ifndef SKULK_VIEWER_STAGE_MANNERS_H
#define SKULK_VIEWER_STAGE_MANNERS_H

#include "skulk/tools.h"
#include "tools/viewer/ui/paint.h"

/* From the bottom up. The walls stand on the ground, and the agents on what is above it. */
typedef enum depth { DEPTH_SHADE, DEPTH_GROUND, DEPTH_ABOVE, DEPTH_AIR } depth;

typedef struct manner {
    pen line;
    color fill;
} manner;

manner manner_of(const skulk_shape *shape);
depth depth_of(const skulk_shape *shape);

/* Its amount, held between 0 and 1. */
float amount_of(const skulk_shape *shape);

/* Half the width of a marker, in points. */
float marker_size(double zoom);

#endif
