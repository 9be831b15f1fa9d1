/* The library's table of styles, in the viewer's pens and colours. */
#ifndef SKULK_VIEWER_STAGE_MANNERS_H
#define SKULK_VIEWER_STAGE_MANNERS_H

#include "skulk/tools.h"
#include "tools/viewer/ui/paint.h"

typedef struct manner {
    pen line;
    color fill;
} manner;

const skulk_styling *styling_of(const skulk_shape *shape);
manner manner_of(const skulk_shape *shape);
skulk_depth depth_of(const skulk_shape *shape);

/* Its amount, held between 0 and 1. */
float amount_of(const skulk_shape *shape);

/* Half the width of a marker, in points. */
float marker_size(double zoom);

#endif
