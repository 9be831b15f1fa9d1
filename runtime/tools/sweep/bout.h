/* The fight of one run: the tactics that the player's bot took up, whom it fought, and who won. */
#ifndef SKULK_SWEEP_BOUT_H
#define SKULK_SWEEP_BOUT_H

#include "tools/sweep/timesheet.h"

/* Ready to use when zeroed. */
typedef struct bout {
    json_t *tactic, *best; /* the latest, and the one with most kills */
    skulk_agent player;
    skulk_agent
        *foes; /* whoever has been in combat since the first tactic, or fell to the player */
    int foe_count, kills;
} bout;

/* The player has taken up a tactic. `moment` says when and where, and has its "tactic". Takes it
 * over. */
void bout_add_tactic(bout *fight, skulk_agent player, json_t *moment);

void bout_add_death(bout *fight, skulk_agent victim, skulk_agent killer);

/* Call after each tick. */
void bout_add_tick(bout *fight, const timesheet *times);

/* Null if no bot named a tactic, or nobody came to fight it. */
json_t *bout_json(const bout *fight, skulk_world *world);

void bout_free(bout *fight);

#endif
