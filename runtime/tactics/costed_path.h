/* Paths that weigh danger against distance. They are found at once, near the agent. */
#ifndef SKULK_TACTICS_COSTED_PATH_H
#define SKULK_TACTICS_COSTED_PATH_H

#include "base/curve.h"
#include "grid/path.h"
#include "tactics/battlefield.h"

enum { MOST_SHAPES = 256 };

/* All that lies within `radius` of a line. */
typedef struct costly_shape {
    place from, to;
    double radius, cost;
} costly_shape;

/* What each metre costs, on top of the 1 that it always does. A curve goes by the distance from
 * the thing that it names, and may have no points. */
typedef struct path_costs {
    double exposed;     /* where any enemy can see a crouching body now */
    double was_exposed; /* where one could have, since anybody began to ask */
    double lit;         /* in full light */
    double target_sees; /* where the agent's target could see it */
    double noisy;       /* for each 1 by which a surface's noise is over the usual */
    curve target, combat_vector, line_of_fire;
    bool never_cross; /* the combat vector */
    double detour;    /* metres by which going through a place may lengthen the straight line */
    double speed;     /* of the walker, which some links cost by */
    int shape_count;
    costly_shape shapes[MOST_SHAPES];
} path_costs;
extern const field PATH_COSTS_FIELDS[];

/* Storage for one at a time. */
typedef struct costed_paths costed_paths;

costed_paths *costed_paths_create(const battlefield *scene);

typedef struct costed_path {
    const itinerary *points; /* from the agent's origin; they last until the next is found */
    double cost;
    const char *failure; /* or NULL */
} costed_path;

/* The cheapest, smoothed wherever that costs no more. Adds to the world's work. */
costed_path costed_path_find(costed_paths *finder, agent_id id, place goal,
                             const path_costs *costs);

typedef enum hazard { HAZARD_COMBAT_VECTOR, HAZARD_LINE_OF_FIRE } hazard;

/* The metres that an agent would walk, by these corners, before it crossed its target's combat
 * vector or the line of an ally's raised weapon. INFINITY if it never would. */
double costed_path_crossing(costed_paths *finder, agent_id id, const itinerary *corners,
                            hazard kind);

#endif
