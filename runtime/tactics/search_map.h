/* Where a lost target could be by now. A mark spreads from the last known place over the cells that
 * can be walked to, nearest first; cells that have been searched still pass it on.
 *
 * A body can be anywhere in its cell, so a cell is searched once each of its corners has been. On a
 * level with height and small cells, one node stands for each square metre. */
#ifndef SKULK_TACTICS_SEARCH_MAP_H
#define SKULK_TACTICS_SEARCH_MAP_H

#include "grid/bit_window.h"
#include "grid/flood.h"
#include "world/footing.h"

enum { CORNERS = 4, ALL_CORNERS = (1 << CORNERS) - 1 };

/* A node that the spread can reach, and the metres of the walk there from the origin. */
typedef struct lead {
    foothold node;
    double distance;
} lead;

/* Leads are kept in pages, which are small enough to come out of a world's spare memory. */
enum { LEADS_A_PAGE = 256 };

typedef struct search_map {
    place origin;
    double range, near_range; /* the second holds on the floor of the origin */
    double body_radius;       /* of those who search, which decides where they can walk */
    uint64_t links;           /* and the link_set that does */
    double front;             /* how far the mark has spread */
    byte_array
        searched; /* for each square from `min` to `max` on each storey, a bit for each corner */

    /* These follow from the above and the grid. */
    ways over;
    int side; /* of a square, in cells */
    double corner_offset;
    cell min, max;
    ARRAY(lead *) pages;
    int lead_count;    /* nearest first, to within one cell */
    int reached;       /* how many of those the mark has taken */
    int left;          /* how many of those in turn are still marked */
    byte_array marked; /* like `searched`: the corners that are reached and not yet searched */
    bit_window marked_cells; /* on a flat level, the middle cell of each node that has any */
} search_map;

/* Works out the second part of a map from the first: for a new one, a loaded one, or one in which
 * a cell has changed. A map of the wrong size starts unsearched. Returns the work. */
int64_t search_map_lay_out(search_map *map, const world *w, flood *spread);

void search_map_free(search_map *map, memory *owner);

/* Moves the front out to this many metres. The mark trails it by less than a cell. */
void search_map_spread(search_map *map, double front);

void search_map_clear(search_map *map, foothold node, unsigned corners);

/* A point that stands for one corner of a node. */
place search_map_corner(const search_map *map, foothold node, int corner);

static inline lead *search_map_lead(const search_map *map, int index) {
    return &map->pages.items[(unsigned)index / LEADS_A_PAGE][(unsigned)index % LEADS_A_PAGE];
}

static inline bool search_map_covers(const search_map *map, cell at) {
    return at.x >= map->min.x && at.y >= map->min.y && at.x <= map->max.x && at.y <= map->max.y;
}

static inline int search_map_index(const search_map *map, foothold at) {
    cell in = {at.node.x - map->min.x, at.node.y - map->min.y};
    cell last = {map->max.x - map->min.x, map->max.y - map->min.y};
    if (map->side > 1) {
        in = (cell){in.x / map->side, in.y / map->side};
        last = (cell){last.x / map->side, last.y / map->side};
    }
    return (at.storey * (last.y + 1) + in.y) * (last.x + 1) + in.x;
}

/* The corners of any node at all in which the target could be. */
static inline unsigned search_map_marks(const search_map *map, foothold node) {
    return search_map_covers(map, node.node) ? map->marked.items[search_map_index(map, node)] : 0;
}

/* Where its searchers can walk, if they may open every door. */
static inline ways search_map_ways(const search_map *map, const world *w) {
    return world_ways(w, (bulk){map->body_radius, NULL, (link_set)map->links});
}

#endif
