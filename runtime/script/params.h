/* Params: what modules declare, and what each agent ends up seeing in `self.params`. The last of
 * these wins: the module's default, the archetype, the difficulty, tuning.lua, the spawn, and a
 * tweak for everyone, for the archetype or for the agent. */
#ifndef SKULK_SCRIPT_PARAMS_H
#define SKULK_SCRIPT_PARAMS_H

#include "script/scripts.h"

/* In tuning.lua, in place of an archetype. The level's script has no other. */
#define EVERYBODY "*"

/* Checks every module's declarations, and gives them by module id; or NULL on a problem. */
const value *params_declared(const definitions *defined);

/* Checks overrides such as { investigate = { look_time = 6 } }, which may be NULL. It passes over
 * those that could be an archetype's numbers, which sim/variants.h deals with. */
bool params_check(const reader *in, const definitions *defined, const value *declared,
                  const value *overrides);

/* Pushes the metatable that gives a `self` its params. The agent's handle is at `owner`. */
void params_push_metatable(scripts *s, int owner, agent_id id, name module);

/* To call when anything that params come from has changed. */
void params_refresh(scripts *s);
void params_refresh_for(scripts *s, agent_id id);

/* While this is on, the params that are read through the `self` at `index` are added to the running
 * callback's `reads`. */
void params_watch_reads(scripts *s, int index, bool on);

/* As in world/callbacks.h. */
param_value params_look_up(void *self, agent_id id, name module, name param);

/* The command { param = "investigate.look_time", value = 6 or text = "6" or undo = true, and an
 * optional agent or archetype }. */
typedef struct tweak {
    name param, agent, archetype;
    agent_id id;
    const value *value, *text;
    bool undo;
} tweak;

bool params_read_tweak(const scripts *s, const reader *in, const value *arguments, tweak *out);
bool params_set(scripts *s, const reader *in, const tweak *wanted);

/* Whether a name is that of one module's param; or else of a module, or of params of several. */
typedef enum param_match { MATCH_NONE, MATCH_VAGUE, MATCH_ONE } param_match;
param_match params_match(scripts *s, const char *path);

/* Text as a number or a truth, where it can be read as one. */
value params_parse(const value *text);

bool params_check_tuning(const definitions *defined, const value *declared);

/* One of the params that a module has declared, as an agent has it. False past the last. A text is
 * copied into the pool. */
bool params_describe(scripts *s, agent_id id, const value *declared, int index, arena *pool,
                     skulk_param *out);

/* Writes all of a module's params, as the level has them, under the key "params". */
void params_write(scripts *s, const char *module, writer *out);

/* The tweaks for archetypes, and if asked those for everybody, laid out as tuning.lua is; NULL if
 * there are none. */
const value *params_tuning(scripts *s, arena *pool, bool with_shared);

/* Such a table, with one more param. */
const value *params_with_tuned(arena *pool, const value *tuning, const char *archetype,
                               const char *module, const value *param);

#endif
