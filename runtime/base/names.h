/* Interned text. Whatever scripts name (archetypes, sounds, events...) C holds as a `name`. */
#ifndef SKULK_BASE_NAMES_H
#define SKULK_BASE_NAMES_H

#include "base/arena.h"

/* Equal names are the same pointer, which lasts as long as the world. NULL is no name. */
typedef const char *name;

enum { NAME_LONGEST = 200 };

/* Ready to use once `text.memory` is set. */
typedef struct names {
    arena text;
    name *slots;
    size_t count, capacity;
} names;

/* NULL gives NULL. */
name names_intern(names *table, const char *text);

/* NULL if the text has never been interned. */
name names_find(const names *table, const char *text);

#endif
