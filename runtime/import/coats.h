/* Surfaces in an imported level. A coat is a surface's number in the plan, from 1; 0 is none. */
#ifndef SKULK_IMPORT_COATS_H
#define SKULK_IMPORT_COATS_H

#include "import/plan.h"

/* The coat of something with a type, a name and properties, each of which may be empty. It is what
 * the mapping file's `surfaces` has for one of its words, or else `inherited`; with the properties
 * `noise`, `pace` and `crawl` laid over that. */
int coat_of(plan *p, const char *type, const char *called, properties list, int inherited);

/* Gives each kind of coated floor and grass in a drawn plan a map character, in `legend`. */
void coats_write(plan *p, table *legend);

#endif
