/* Finds agents their paths, first come first served, within a budget of work for each tick. */
#ifndef SKULK_MOVEMENT_PATH_REQUESTS_H
#define SKULK_MOVEMENT_PATH_REQUESTS_H

#include "grid/itinerary.h"
#include "grid/path.h"
#include "movement/steering.h"

typedef struct path_request {
    agent_id agent;
    int tick; /* when it was made */
} path_request;

/* A request says only who asks. Its ends are read when it is served, so the path starts where the
 * agent then is, and leads to its latest goal. */
typedef struct path_requests {
    ARRAY(path_request) queue;
    double spent;        /* work on the first request so far: all there is to save of its search */
    double typical_work; /* of recent requests */
    bool weighing; /* the shortest way for the first is over slow ground, so the quickest is sought
                    */

    path_search *search;
    path_query begun; /* what `search` holds; no network if nothing... */
    int revision;     /* ...and that network's at the time */
    tread walker;     /* of `begun`, if it is weighing */
    itinerary found;
    polyline leg;
} path_requests;

/* Queues the agent, unless it is waiting already. Its `need` says what for. */
void path_requests_add(steering *s, int slot);

void path_requests_serve(steering *s);

/* Whether an agent could walk from its origin to `*goal`, which is put on its floor and moved clear
 * of the walls, unless it lies on stairs or the like. If not, `*goal` becomes the nearest place
 * that it could walk to. */
bool path_reachable(const steering *s, agent_id id, place *goal, int64_t *work);

/* Whether the agent in a slot can go straight between two places, with nothing to slow it. */
bool path_is_plain(const steering *s, int slot, place from, place to, int64_t *work);

/* Whether a place is part of the way along a link between two others. */
bool is_on_link(place at, place from, place to);

#endif
