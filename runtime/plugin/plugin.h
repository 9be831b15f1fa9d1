/* Extensions in shared libraries. The Lua module loads them with this too. */
#ifndef SKULK_PLUGIN_PLUGIN_H
#define SKULK_PLUGIN_PLUGIN_H

#include "skulk/skulk.h"

/* Appends a plugin's extension to a list with room for it, unless it is there already. The plugin
 * stays loaded for good, since any number of worlds may use it. */
bool plugin_load(const char *file, const skulk_extension **extensions, int *count,
                 skulk_error *error);

#endif
