/* Optimal paths, found a little at a time.
 *
 * Work is counted in units of very roughly ten nanoseconds, and depends only on the map and the
 * query. So a search that is begun again and run to the same work is in the same state, which is
 * how an unfinished one is saved. */
#ifndef SKULK_GRID_PATH_H
#define SKULK_GRID_PATH_H

#include "grid/nav.h"

/* Storage for one search at a time. It grows with the area searched, and is reused. */
typedef struct path_search path_search;

enum { PATH_DEAREST = 100000 }; /* a higher extra cost counts as this */

typedef struct path_query {
    const nav *layer;
    cell start, goal;
    /* Optional: the extra cost, from 0 to PATH_DEAREST, of each metre walked into a node, or
     * INFINITY to keep out of it. It is asked at most once for a node. With it the search is A*;
     * without, jump point search. */
    double (*extra_cost)(void *context, cell node);
    void *context;
} path_query;

typedef enum path_status { PATH_SEARCHING, PATH_FOUND, PATH_NONE } path_status;

path_search *path_search_create(memory *owner);

/* Must be called again if a cell changes before the search has ended. */
void path_search_begin(path_search *search, const path_query *query);

/* Goes on until the search ends or its total work has reached `work_limit`. Nodes that do not
 * connect give PATH_NONE at once. */
path_status path_search_run(path_search *search, int64_t work_limit);
int64_t path_search_work(const path_search *search);

/* Replaces `points` with the found path's start, turns and goal. Returns its length in metres.
 * A path that goes nowhere is one point; before a path is found there are none. */
double path_search_result(const path_search *search, polyline *points);

/* Drops the points that a body of `radius` can cut past, keeping both ends. Returns the work. */
int64_t path_smooth(const grid *map, polyline *points, double radius);

double polyline_length(const polyline *points);

#endif
