/* Making the world that the options describe. */
#ifndef SKULK_CLI_SETUP_H
#define SKULK_CLI_SETUP_H

#include "tools/cli/options.h"

/* Creates the world, then applies --set, --populate, --bot and --record, in that order. With no
 * level the world holds only the scripts. On failure there is no world. */
skulk_status setup_world(const options *given, const char *level, skulk_world **world,
                         skulk_error *error);

#endif
