/* Which solid bodies are next to which, cheaply enough to ask several times a tick.
 *
 * It is a cache, with a margin: the index is only rebuilt once some body has moved by that margin.
 * Answers depend on where the bodies are now, and never on when it was built. */
#ifndef SKULK_MOVEMENT_PROXIMITY_H
#define SKULK_MOVEMENT_PROXIMITY_H

#include "world/world.h"

typedef struct proximity proximity;

/* More than can stand round a body of their own size. The deepest in it always come first, so one
 * that is left out has its turn as soon as it presses harder. */
enum { MOST_NEARBY = 8 };

typedef struct nearby_body {
    int slot;
    vec2 offset;     /* from the body that asked */
    double distance; /* between the centres */
    double gap;      /* between the edges; negative for an overlap */
} nearby_body;

/* The nearest few, by gap and then by slot. */
typedef struct nearby {
    int count;
    nearby_body bodies[MOST_NEARBY];
} nearby;

static inline bool body_solid(const body *b) {
    return b->alive && b->kind != BODY_NONE && b->kind != BODY_CROSSING;
}

proximity *proximity_create(world *w);

/* Must be called between a change to any body and the next question. */
void proximity_refresh(proximity *p);

/* Those with a gap of less than `range` to a solid body. */
void proximity_within(proximity *p, int slot, double range, nearby *found);

/* In order, the slots that may overlap another. None of the rest do. */
const int *proximity_crowded(const proximity *p, int *count);

/* The same as a range of 0, but faster. */
void proximity_overlapping(proximity *p, int slot, nearby *found);

#endif
