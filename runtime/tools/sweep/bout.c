#include "tools/sweep/bout.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"

#include <stdlib.h>

static void add_foe(bout *fight, skulk_agent foe) {
    for (int i = 0; i < fight->foe_count; i++)
        if (fight->foes[i].id == foe.id) return;
    fight->foes = resize(fight->foes, fight->foe_count + 1, sizeof *fight->foes);
    fight->foes[fight->foe_count++] = foe;
}

/* Among tactics with as many kills, the latest is the one that settled the fight. */
static void rank_tactic(bout *fight) {
    if (json_number_at(fight->tactic, "kills") < json_number_at(fight->best, "kills")) return;
    json_decref(fight->best);
    fight->best = json_incref(fight->tactic);
}

void bout_add_tactic(bout *fight, skulk_agent player, json_t *moment) {
    json_decref(fight->tactic);
    fight->tactic = moment;
    fight->player = player;
    rank_tactic(fight);
}

void bout_add_death(bout *fight, skulk_agent victim, skulk_agent killer) {
    if (!fight->tactic || killer.id != fight->player.id || victim.id == killer.id) return;
    add_foe(fight, victim);
    fight->kills++;
    json_count(fight->tactic, "kills");
    rank_tactic(fight);
}

void bout_add_tick(bout *fight, const timesheet *times) {
    for (int i = 0; fight->tactic && i < times->recent_count; i++)
        if (times->latest[i].phase == SKULK_PHASE_COMBAT) add_foe(fight, times->latest[i].agent);
}

/* The last of a squad may hide for ever, so a player need not kill them all to have won. */
static const char *result_of(const bout *fight, skulk_world *world) {
    skulk_agent_state player = {.size = sizeof player};
    skulk_agent_get(world, fight->player, &player);
    if (!player.alive) return "lost";
    return 2 * fight->kills > fight->foe_count ? "won" : "drawn";
}

json_t *bout_json(const bout *fight, skulk_world *world) {
    if (fight->foe_count == 0) return json_null();
    json_t *found = json_copy(fight->best);
    json_put(found, "foes", json_integer(fight->foe_count));
    json_put(found, "kills", json_integer(fight->kills));
    json_put(found, "result", json_string(result_of(fight, world)));
    return found;
}

void bout_free(bout *fight) {
    json_decref(fight->tactic);
    json_decref(fight->best);
    free(fight->foes);
}
