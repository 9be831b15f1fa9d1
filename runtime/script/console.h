/* A line of Lua from outside, run among the scripts. */
#ifndef SKULK_SCRIPT_CONSOLE_H
#define SKULK_SCRIPT_CONSOLE_H

#include "script/scripts.h"

/* The code sees `agent` (nil for nobody), the `self` of its running `skill` (which may be NULL),
 * and `level`. What it gives or raises goes to the host as the event "console". It fails only if
 * the code does not compile. */
bool console_run(scripts *s, agent_id id, const char *code, problem *out);

#endif
