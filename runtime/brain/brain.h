/* Brains: each agent runs the first of its skills that can run, as a hierarchical state machine.
 * Monitors, bots and the level's script run beside the skills. */
#ifndef SKULK_BRAIN_BRAIN_H
#define SKULK_BRAIN_BRAIN_H

#include "brain/node.h"
#include "tactics/knowledge.h"
#include "tactics/roles.h"

typedef struct brains brains;

extern const system_type BRAINS_SYSTEM;

/* What brains call on. */
typedef struct brain_links {
    world *world;
    callbacks *scripts;
    senses *senses;
    const knowledge *knowledge;
    roles *roles;
    const system_list *systems; /* told when a skill ends */
} brain_links;

brains *brains_create(brain_links links);

/* Fails, with a problem at `asker`, if there is no levels/`script`.lua. NULL passes. */
bool brains_check_level_script(const brains *all, name script, const value *asker, problem *out);

/* Starts a script that has been checked, or none. False if that is the one that was running. */
bool brains_set_level_script(brains *all, name script);

/* Its module; NULL if there is none. */
name brains_level_script(const brains *all);

/* Leaves the agent's skill, monitors and bot. To call before any system forgets the agent. */
void brains_dismiss(brains *all, agent_id id);

/* To call once every system has loaded. Leaves whatever the present scripts lack. */
void brains_resume(brains *all, bool scripts_changed);

/* Keeps the running skill from starting again for this long from now. False if none is running. */
bool brains_cool_down(brains *all, agent_id id, double seconds);

/* Whether it has made its first choice. A new crowd takes some ticks over those. */
bool brains_have_started(const brains *all, agent_id id);

/* NULL when there is none. */
name brains_skill(const brains *all, agent_id id);
name brains_state(const brains *all, agent_id id);

/* How many thinks the budget has put off for so long that the next fell due. */
int64_t brains_lost_thinks(const brains *all);

/* The running skill, its state, that state's behavior, and so on; or the monitor in one of its
 * seats. NULL for none. */
const node *brains_frame(const brains *all, agent_id id, int depth);
const node *brains_monitor(const brains *all, agent_id id, int index);

/* One of an agent's skills, highest priority first. NULL past the last. */
const node *brains_listed_skill(const brains *all, agent_id id, int index);

/* The next of an agent's skills and monitors that wakes on, or handles, a kind of event; or NULL.
 * `from` starts at 0. */
name brains_next_listener(const brains *all, agent_id id, name kind, int *from);

/* Picks the agent whose reasons are collected, or nobody. */
void brains_watch(brains *all, agent_id id);

/* To call when the scripts, the level or a param change. The reasons stay, and say that they are
 * older than that. */
void brains_outdate_reasons(brains *all);

/* In ticks. */
int brains_think_period(const brains *all, agent_id id);

/* False past the agent's last skill. */
bool brains_skill_status(const brains *all, agent_id id, int index, skulk_skill_status *status);

#endif
