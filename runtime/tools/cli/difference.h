/* How two worlds differ, in words. */
#ifndef SKULK_CLI_DIFFERENCE_H
#define SKULK_CLI_DIFFERENCE_H

#include "tools/cli/program.h"

typedef struct difference {
    const char *agent; /* the first that differs; NULL if none does. It lasts as its world does. */
    skulk_error what;  /* such as "skill: search, where it was patrol" */
} difference;

/* In what an observer would see: pose, health, skill and state. False if there is none. */
bool difference_in_sight(skulk_world *recorded, skulk_world *changed, difference *found);

/* In what the agents hold and believe. This is far slower. */
bool difference_in_mind(skulk_world *recorded, skulk_world *changed, difference *found);

#endif
