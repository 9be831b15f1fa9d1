/* Where bodies of one size can get to, on all the storeys: a navigation layer for each, and portals
 * that lead from node to node. A portal is a passage, or a seam where two storeys share a floor. */
#ifndef SKULK_GRID_NETWORK_H
#define SKULK_GRID_NETWORK_H

#include "base/number_map.h"
#include "grid/nav.h"
#include "grid/storeys.h"

/* A node, and the storey whose layer it is on. */
typedef struct foothold {
    cell node;
    int storey;
} foothold;

typedef struct portal {
    foothold from, to;
    const passage *by; /* NULL for a seam */
    int64_t cost;      /* in the units of grid/nav_step.h */
    int order;         /* among those from one node */
} portal;

/* That some kinds of link lead from one region to another. The regions are numbered from 0. */
typedef struct bridge {
    int from, to;
    link_set kinds;
} bridge;

typedef struct network {
    storeys *storeys; /* NULL for a flat level, which has one layer and no portals */
    int count, revision;
    nav *layers[MOST_STOREYS];
    ARRAY(portal) portals; /* in order of `from` */
    ARRAY(portal) exits;   /* those of them that lead to another storey */
    number_map starts;     /* from a foothold to the first of its portals */

    number_map numbers;    /* of the regions that have a portal */
    ARRAY(bridge) bridges; /* in order of `from` */
    ARRAY(int) first_bridges, frontier;
    ARRAY(bool) reached; /* a cache: by region, from this one and by these kinds */
    int reached_from;
    link_set reached_by;
} network;

/* A network as one body may use it. */
typedef struct ways {
    network *net;
    link_set kinds;
} ways;

/* `lowest` is that storey's grid, or a twin of it. The network is made on first use and lasts as
 * long as that grid, but it is up to date only until a cell or a passage changes. */
network *network_for(grid *lowest, storeys *all, double radius);
void network_destroy(network *net);

static inline bool foothold_equal(foothold a, foothold b) {
    return cell_equal(a.node, b.node) && a.storey == b.storey;
}

/* A different number for each. */
static inline uint32_t foothold_key(foothold at) {
    return (uint32_t)at.storey << 24 | (uint32_t)at.node.y << 12 | (uint32_t)at.node.x;
}

/* The portals that lead from a node, as the first and their count. */
const portal *network_portals(const network *net, foothold from, int *count);

static inline bool ways_allow(ways over, const portal *through) {
    return !through->by || over.kinds & through->by->bit;
}

/* A storey's grid, as it is to such a body. */
const grid *ways_grid(ways over, int storey);

place ways_place(ways over, foothold at);

/* As nav_node_at(), on the storey that the place belongs to. */
bool ways_node_at(ways over, place at, foothold *found);

/* Whether both nodes are open, and a path leads from the first to the second. */
bool ways_connect(ways over, foothold from, foothold to);

/* False only if every path between two nodes is longer than this. It goes by straight lines to the
 * portals that leave a storey, so it is far quicker than a search. */
bool ways_may_be_within(ways over, foothold from, foothold to, double metres);

/* As nav_nearest(). A metre up or down counts for more than one across. */
bool ways_nearest(ways over, place at, const foothold *from, foothold *found, int64_t *work);

/* The node under a place, or else the nearest open one. False if there is none. Adds to `*work`. */
static inline bool ways_footing(ways over, place at, foothold *found, int64_t *work) {
    return ways_node_at(over, at, found) || ways_nearest(over, at, NULL, found, work);
}

/* A node of the largest region on any one storey, unless a lower one has a region of like size.
 * False if none is open. */
bool ways_largest_region(ways over, foothold *found);

#endif
