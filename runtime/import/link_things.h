/* Which objects and entities are links, and where their ends are.
 *
 * "Vault" and "drop" mean other things too, so a word makes a link only where more bears it out:
 * a far end, or storeys for it to join. */
#ifndef SKULK_IMPORT_LINK_THINGS_H
#define SKULK_IMPORT_LINK_THINGS_H

#include "import/plan.h"

/* Whether any thing so far names a link, and has a far end. */
bool links_are_drawn(const plan *p);

/* Settles which things are links, before any is painted. */
void links_choose(plan *p);

/* Once the plan is drawn, makes each link's shape a line between its ends, with their heights. One
 * that leads nowhere is skipped, with a warning. */
void links_place(plan *p);

#endif
