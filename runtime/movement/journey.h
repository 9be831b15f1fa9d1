/* What a traveller knows on a level with height, beyond the leg that it is walking: the legs that
 * come after, and the link that it is on or is waiting for. */
#ifndef SKULK_MOVEMENT_JOURNEY_H
#define SKULK_MOVEMENT_JOURNEY_H

#include "grid/itinerary.h"
#include "grid/path.h"
#include "movement/steering.h"

typedef struct crossing {
    name kind; /* NULL if it is at no link */
    place from, to;
    int since;       /* the tick at which it joined the queue */
    bool held;       /* it stands in the queue */
    bool begun;      /* it is on the link... */
    double along;    /* ...by this many metres */
    vec2 offset;     /* from the near end to where it stepped on */
    double pace;     /* metres a second, as its behavior has set; or negative */
    double speed;    /* at which it is going on */
    double farthest; /* that the game has moved it along... */
    int idle_ticks;  /* ...and for how long since then it has been asked for more */
} crossing;

typedef struct journey {
    int storey;       /* of the leg being walked */
    itinerary onward; /* the legs after that */
    link_toll toll;   /* for a link at which it has found a queue */
    crossing link;
} journey;

extern const field JOURNEY_FIELDS[];

/* Walks the first leg of a way that starts where the agent does, and keeps the rest for later. */
void journey_take(steering *s, int slot, const itinerary *way);

/* Goes on to the next leg. There must be one. */
void journey_next_leg(steering *s, int slot);

/* The same, if the agent has come to a seam. */
void journey_pass_seam(steering *s, int slot);

/* Moves the end of the last leg to the goal, if the way there is clear. Adds to `*longer`. */
bool journey_move_end(steering *s, int slot, double *longer);

/* Whether the legs still to come are clear of walls, and of locks that bar the agent. */
bool journey_is_clear(const steering *s, int slot);

#endif
