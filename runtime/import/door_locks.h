/* Door objects that have the property `needs`, or ones such as `needs.key`. */
#ifndef SKULK_IMPORT_DOOR_LOCKS_H
#define SKULK_IMPORT_DOOR_LOCKS_H

#include "import/plan.h"

/* Gives each such door of a drawn plan a map character, and adds those to `legend`.
 * A door whose name is one capital letter has that one. Others share one if they are alike. */
void door_locks_write(plan *p, table *legend);

#endif
