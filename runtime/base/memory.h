/* One owner for everything that a world allocates.
 *
 * Every block is on a list, so memory_release() frees a world whole, whatever state it is in. That
 * lets a refused allocation jump straight out to the API call that began the work, and spares all
 * the code in between from checking. */
#ifndef SKULK_BASE_MEMORY_H
#define SKULK_BASE_MEMORY_H

#include "skulk/skulk.h"

#include <setjmp.h>

typedef struct memory_block memory_block;

/* All zero is ready to use, and allocates from the C library. */
typedef struct memory {
    skulk_allocator allocator;
    memory_block *blocks;
    size_t used, peak;
    jmp_buf *escape; /* where a refused allocation jumps to; without one, it returns NULL */
    struct memory *whole, *part; /* see memory_part() */
} memory;

/* An owner within an owner, which can be released by itself. It shares the whole's allocator and
 * escape, counts toward its `used`, and is released with it. A whole has one part. A block stays
 * with whichever of the two made it, though either may resize or free it. */
memory *memory_part(memory *whole);

/* A zeroed block. */
void *memory_alloc(memory *owner, size_t size);

/* Like realloc: `block` may be NULL, and the added bytes are not cleared. */
void *memory_resize(memory *owner, void *block, size_t size);

void memory_free(memory *owner, void *block);
void memory_release(memory *owner);

#define NEW(owner, type) ((type *)memory_alloc(owner, sizeof(type)))

#endif
