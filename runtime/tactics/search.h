/* Searches for a lost enemy. Those of one faction who act on the same news share one search map.
 * They clear it by looking, and each claims a part of what is left. */
#ifndef SKULK_TACTICS_SEARCH_H
#define SKULK_TACTICS_SEARCH_H

#include "tactics/exposure.h"

typedef struct searches searches;

extern const system_type SEARCH_SYSTEM;

/* Where and when the enemy is thought to have been. */
typedef struct search_news {
    place at;
    int tick; /* NEVER if that is unknown: the mark then spreads from when the search begins */
} search_news;

/* bindings/types/search.lua explains these two. */
typedef struct search_terms {
    double range, other_floors, spread, glance, stare, keep;
} search_terms;
extern const field SEARCH_TERMS_FIELDS[];

typedef struct claim_terms {
    double from_origin, from_self, turning, crowding, room, spacing;
} claim_terms;
extern const field CLAIM_TERMS_FIELDS[];

typedef enum join_result {
    JOINED,
    JOINED_NEARBY, /* it cannot walk to the news, so the map starts from the nearest that it can */
    JOIN_FAILED    /* it stands nowhere that a walk could start from */
} join_result;

searches *searches_create(world *w, senses *perception, knowledge *known, exposure *seen);

/* Puts an agent in the search for this news, and starts that on these terms if there is none. */
join_result searches_join(searches *all, agent_id id, search_news news, search_terms terms);

/* The same, for good. A map is released when its last searcher has quit. */
void searches_quit(searches *all, agent_id id);

bool searches_has(const searches *all, agent_id id);

/* ---- For an agent that is searching. The first two add to the world's work. ---- */

/* Claims the most promising marked cell that is not near another's claim. False if there is none.
 */
bool searches_claim(searches *all, agent_id id, claim_terms terms, place *at);

/* Where to look in order to clear the most cells within `range`, without walking or turning the
 * body. False if no look would clear any. */
bool searches_best_view(searches *all, agent_id id, double range, place *at);

/* Its claim, unless that has been cleared, or taken over by a searcher who was much nearer. */
bool searches_held_claim(const searches *all, agent_id id, place *at);

/* Whether the enemy could be at a place. */
bool searches_marked(const searches *all, agent_id id, place at);

/* The share of the whole map that has been searched: exactly 1 when none is left. */
double searches_progress(const searches *all, agent_id id);

#endif
