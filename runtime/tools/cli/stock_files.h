/* The files that come with the program. An installed copy lays them out as the source tree does. */
#ifndef SKULK_CLI_STOCK_FILES_H
#define SKULK_CLI_STOCK_FILES_H

#include "skulk/tools.h"

#include <stdio.h>

/* `name` is a path from the top of the source tree, such as "levels". */
bool stock_find(const char *name, char path[SKULK_PATH_ROOM], skulk_error *error);

/* False unless `name` is a bare word such as "depot", which names no file, but a stock level. */
bool stock_find_level(const char *name, char path[SKULK_PATH_ROOM]);

/* Says which stock levels there are, and where. */
void stock_describe_levels(FILE *out);

#endif
