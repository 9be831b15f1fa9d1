/* What the files of the searches share. */
#ifndef SKULK_TACTICS_SEARCH_PARTY_H
#define SKULK_TACTICS_SEARCH_PARTY_H

#include "grid/fov.h"
#include "tactics/search.h"
#include "tactics/search_map.h"

/* A glance is this many looks, evenly spaced from its start to its end. */
enum { LOOKS_IN_A_GLANCE = 3 };

typedef struct search {
    name faction;
    search_news news;
    int since;  /* the tick from which the mark spreads */
    int manned; /* the latest tick at which a member was active */
    search_terms terms;
    search_map map;
    int members;
    bool outdated; /* a cell has changed since the map was laid out */
} search;

typedef struct searcher {
    agent_id id;
    int search;
    bool active; /* otherwise it is busy with some other skill, and only keeps a lookout */
    bool claiming;
    place claim;
    double spacing; /* the radius of the claim */
    int look_count;
    viewpoint looks[LOOKS_IN_A_GLANCE]; /* the newest first */
} searcher;

struct searches {
    world *world;
    senses *senses;
    knowledge *knowledge;
    exposure *exposure;
    ARRAY(search) searches;
    ARRAY(searcher) searchers;
    ARRAY(int) numbers; /* by slot: its place in `searchers` plus one, or 0 */

    flood *flood;
    fov *view;
    place_list rivals;
    neighbour_list near;
};

/* NULL for an agent in no search. */
static inline searcher *searcher_for(const searches *all, agent_id id) {
    int number = all->numbers.items[slot_of(id)];
    return number ? &all->searchers.items[number - 1] : NULL;
}

static inline search *search_of(const searches *all, const searcher *member) {
    return &all->searches.items[member->search];
}

/* Takes one more look, and clears what has now been in view for a whole glance. */
void searcher_look(searches *all, searcher *member);

#endif
