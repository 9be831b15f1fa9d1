/* The tuned numbers of archetypes, as part of a world's state.
 *
 * Systems know nothing of this. They are handed a list of archetypes with the numbers changed, and
 * compile it as at a reload. An agent with numbers of its own has a "variant" of its archetype, at
 * the end of that list, which it shares with those who are tuned alike. The order in which
 * overrides win is that of script/params.h. */
#ifndef SKULK_SIM_VARIANTS_H
#define SKULK_SIM_VARIANTS_H

#include "script/library.h"

typedef struct sim sim;
typedef struct variants variants;

/* It goes before the agents, whose rules it settles as a save is restored. */
extern const system_type VARIANTS_SYSTEM;

variants *variants_create(sim *s);

/* Writes its table among those of the systems, unless nothing has been tuned. */
void variants_save(const variants *all, writer *out);

/* Sets any param, by the arguments of the command "set_param": see script/params.h. */
bool variants_set_param(variants *all, const reader *in, const value *arguments);

/* ---- Following the scripts ---- */

/* Checks what the next scripts tune, and gives the rules to adopt, for each system: `plain`, or
 * tuned ones. NULL on a problem. Call variants_adopted() once they have been. */
const void **variants_prepare(variants *all, library *next, const void **plain, problem *out);
void variants_adopted(variants *all);

/* For a world that has just adopted the plain rules. */
void variants_begin(variants *all);

/* ---- Following the agents ---- */

/* Before an agent is added in that slot, and after one has been removed from it. */
void variants_admit(variants *all, int slot, const spawn *from);
void variants_release(variants *all, int slot);

/* Compiles at one go what a list of spawns will need, until it is called with NULL. */
void variants_expect(variants *all, const value *spawns);

/* ---- For tools ---- */

/* The groups of an agent's numbers, such as "senses.sight"; "" has those that are in none. NULL
 * past the last. What these two give lasts until the next call, or the next change. */
const char *variants_group(variants *all, agent_id id, int index);
bool variants_describe(variants *all, agent_id id, const char *section, int index,
                       skulk_param *out);

/* Whether set_param would take this name for a number of an archetype. */
bool variants_names_number(const variants *all, const char *path);

/* What has been set for archetypes, by archetype, group and name. NULL if there is nothing. */
const value *variants_tuning(const variants *all, arena *pool);

#endif
