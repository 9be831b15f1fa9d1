/* Optimal paths, found a little at a time.
 *
 * Work is counted in units of very roughly ten nanoseconds, and depends only on the map and the
 * query. So a search that is begun again and run to the same work is in the same state, which is
 * how an unfinished one is saved. */
#ifndef SKULK_GRID_PATH_H
#define SKULK_GRID_PATH_H

#include "grid/itinerary.h"

/* Storage for one search at a time. It grows with the area searched, and is reused. */
typedef struct path_search path_search;

enum { PATH_DEAREST = 100000 }; /* a higher extra cost counts as this */

/* Extra metres for a link that begins at a place. */
typedef struct link_toll {
    place from;
    double metres;
} link_toll;

typedef struct path_query {
    ways over;
    foothold start, goal;
    /* Optional: the extra cost, from 0 to PATH_DEAREST, of each metre walked into a node, or
     * INFINITY to keep out of it. It is asked at most once for a node. With it the search is A*;
     * without, jump point search. */
    double (*extra_cost)(void *context, foothold at);
    void *context;
    double speed; /* of the walker, which some links cost by */
    link_toll toll;
    /* Optional, with `extra_cost`: whether a step between two neighbours may be taken. */
    bool (*may_step)(void *context, foothold from, foothold to);
} path_query;

typedef enum path_status { PATH_SEARCHING, PATH_FOUND, PATH_NONE } path_status;

path_search *path_search_create(memory *owner);

/* Must be called again if a cell changes before the search has ended. */
void path_search_begin(path_search *search, const path_query *query);

/* Goes on until the search ends or its total work has reached `work_limit`. Nodes that do not
 * connect give PATH_NONE at once. */
path_status path_search_run(path_search *search, int64_t work_limit);
int64_t path_search_work(const path_search *search);

/* Replaces `way` with the found path's start, turns, links and goal. A path that goes nowhere is
 * one mark; before a path is found there are none. */
void path_search_result(const path_search *search, itinerary *way);

#endif
