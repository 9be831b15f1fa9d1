/* The inside of a path search: the best-first loop in path.c, and the two ways to expand a node. */
#ifndef SKULK_GRID_PATH_SEARCH_H
#define SKULK_GRID_PATH_SEARCH_H

#include "base/heap.h"
#include "grid/cell_table.h"
#include "grid/nav_layer.h"
#include "grid/path.h"

/* Whole numbers, so that equal paths tie exactly. Their ratio is the square root of 2 to twelve
 * places, and the dearest path on the largest map still fits 63 bits. */
enum { STRAIGHT_COST = 470832, DIAGONAL_COST = 665857 };

/* The way from a node's parent to it is diagonal steps, then straight ones. */
typedef struct path_node {
    int64_t cost;
    int parent;
    unsigned x : 12, y : 12;
    unsigned arrival : 4; /* the last of those steps */
} path_node;

struct path_search {
    memory *memory;
    path_query query;
    path_status status;
    int64_t work;
    ARRAY(path_node) nodes;
    cell_table numbers; /* each node's index in `nodes` */
    heap open;
    int current; /* the node being expanded; at the end, the goal */
};

/* Offers a way from the current node to another, at this cost from the start. */
void path_search_reach(path_search *search, cell at, int arrival, int64_t cost);

/* Offers the jump points that lie along a set of steps from the current node. */
void path_search_jump(path_search *search, cell from, unsigned steps, int64_t cost);

#endif
