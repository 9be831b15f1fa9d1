/* What a designer can do to a running world. Each change is a command, and is recorded. */
#ifndef SKULK_TOOLS_MEDDLING_H
#define SKULK_TOOLS_MEDDLING_H

#include "skulk/skulk.h"

/* As skulk_world_set_param(), for all of one archetype. */
SKULK_API skulk_status skulk_world_tune(skulk_world *world, const char *archetype,
                                        const char *param, const char *text);

/* Runs a line of Lua that sees `agent` (which may be nobody), its skill's `self`, and `level`. The
 * answer lasts until the next call. A line that changes nothing makes no branch. */
SKULK_API skulk_status skulk_world_console(skulk_world *world, skulk_agent agent, const char *code,
                                           const char **answer);

/* Starts one of an agent's skills, which nothing then interrupts. */
SKULK_API skulk_status skulk_agent_force(skulk_world *world, skulk_agent agent, const char *skill);

typedef struct skulk_protection {
    bool invisible, invulnerable;
} skulk_protection;

SKULK_API skulk_protection skulk_agent_protection(const skulk_world *world, skulk_agent agent);
SKULK_API skulk_status skulk_agent_protect(skulk_world *world, skulk_agent agent,
                                           skulk_protection wanted);

#endif
