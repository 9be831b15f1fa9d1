#include "tools/viewer/stage/manners.h"

#include <math.h>

#include "tools/viewer/ui/palette.h"

float amount_of(const skulk_shape *shape) {
    return fminf(fmaxf((float)shape->amount, 0), 1);
}

float marker_size(double zoom) {
    return fminf(fmaxf((float)zoom * 0.26F, 4), 12);
}

/* It is asked several times for every shape in a frame, and those come in runs of one style. */
const skulk_styling *styling_of(const skulk_shape *shape) {
    static const skulk_styling *last;
    if (!last || last->style != shape->style) last = skulk_styling_of(shape->style);
    return last;
}

manner manner_of(const skulk_shape *shape) {
    skulk_manner how = skulk_styling_apply(styling_of(shape), shape);
    color ink = chosen_ink(how.color, INK_SOFT);
    return (manner){{color_faded(ink, how.opacity), how.width, how.dash},
                    color_faded(ink, how.fill)};
}

skulk_depth depth_of(const skulk_shape *shape) {
    if (styling_of(shape)->depth) return styling_of(shape)->depth;
    bool flat = shape->kind == SKULK_SHAPE_FAN || shape->kind == SKULK_SHAPE_PATCH ||
                shape->kind == SKULK_SHAPE_BOX;
    return flat ? SKULK_DEPTH_GROUND : SKULK_DEPTH_ABOVE;
}
