/* The shapes that designers draw, and the cells that they block. */
#ifndef SKULK_IMPORT_SHAPES_H
#define SKULK_IMPORT_SHAPES_H

#include "base/maths.h"
#include "import/job.h"

typedef enum shape_kind {
    SHAPE_RECTANGLE, /* these three are the four corners of their box; a point is a box of no size
                      */
    SHAPE_ELLIPSE,
    SHAPE_CAPSULE,
    SHAPE_POLYGON,
    SHAPE_LINE
} shape_kind;

typedef struct shape {
    shape_kind kind;
    const vec2 *points;
    int count; /* at least 1 */
    const value *source;
} shape;

/* Takes (x, y) to origin + x across + y down. */
typedef struct placement {
    vec2 origin, across, down;
} placement;

placement placement_scaled(vec2 origin, double across, double down);
placement placement_turned(vec2 origin, double degrees);

/* First `inner`, then `outer`. */
placement placement_within(placement outer, placement inner);

shape shape_in_box(job *j, const value *source, shape_kind kind, box bounds);
shape shape_placed(job *j, shape s, placement where);

/* The same, as a polygon or a line. */
shape shape_outline(job *j, shape s);

box shape_bounds(shape s);

/* The middle of a box, or the first point of anything else. */
vec2 shape_anchor(shape s);

/* Cells from `left` up to but not including `right`, and likewise down. */
typedef struct cell_area {
    int left, top, right, bottom;
} cell_area;

typedef struct cell_run {
    int row, left, right;
} cell_run;

typedef ARRAY(cell_run) cell_runs;

/* Appends the cells of `clip` that a shape, measured in cells, blocks: those whose centres it
 * holds and, if it is thinner than a cell, those that it passes through. Runs may overlap. */
void shape_cover(job *j, shape s, cell_area clip, cell_runs *out);

/* The cells of `clip` whose centres are in a box. */
cell_area box_cover(box bounds, cell_area clip);

#endif
