/* Debug drawing as data: systems add shapes, and any renderer draws them. */
#ifndef SKULK_WORLD_CANVAS_H
#define SKULK_WORLD_CANVAS_H

#include "base/array.h"
#include "skulk/tools.h"
#include "world/agent.h"

typedef struct canvas {
    memory *memory;
    unsigned layers;  /* of skulk_layer */
    box view;         /* shapes that cannot touch it should be left out */
    double grain;     /* metres; finer detail may be left out too */
    ARRAY(int) slots; /* of the agents whose shapes are wanted, in order */
    agent_id player;  /* the first; may be nobody */
    place probe;      /* see skulk_world_probe() */
    double probe_range, probe_height;
    ARRAY(skulk_shape) shapes;
    ARRAY(skulk_point) points;
    ARRAY(double) heights; /* of those */
} canvas;

/* What a draw hook uses in place of EACH_SLOT, so that its cost follows the view. */
#define EACH_DRAWN_SLOT(slot, out)                                                                 \
    for (int slot##_place = 0, slot = 0;                                                           \
         slot##_place < (out)->slots.count && (slot = (out)->slots.items[slot##_place], true);     \
         slot##_place++)

static inline skulk_shape marker(skulk_style style, agent_id owner, const char *label) {
    return (skulk_shape){
        .kind = SKULK_SHAPE_MARKER, .style = style, .owner = {owner}, .label = label};
}

/* Starts a shape; canvas_point() then gives it its points. */
void canvas_begin(canvas *out, skulk_shape shape);
void canvas_point(canvas *out, place point);

/* Sets each shape's `points` and `heights`, now that the list of those has stopped moving. */
void canvas_finish(canvas *out);

/* Adds a shape of one point, if it can be in view. */
void canvas_mark(canvas *out, skulk_shape shape, place at);

#endif
