/* One owner for everything that a world allocates.
 *
 * Every block is on a list, so memory_release() frees a world whole, whatever state it is in. That
 * lets a refused allocation jump straight out to the API call that began the work, and spares all
 * the code in between from checking. */
#ifndef SKULK_BASE_MEMORY_H
#define SKULK_BASE_MEMORY_H

#include "base/recycler.h"
#include "skulk/skulk.h"

#include <setjmp.h>

/* AddressSanitizer cannot see the misuse of a recycled block. */
#if defined(__SANITIZE_ADDRESS__)
#define RECYCLING_BYPASSED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define RECYCLING_BYPASSED 1
#endif
#endif
#ifndef RECYCLING_BYPASSED
#define RECYCLING_BYPASSED 0
#endif

typedef struct memory_loan memory_loan;

/* All zero is ready to use, and allocates from the C library. */
typedef struct memory {
    skulk_allocator allocator;
    memory_loan *loans; /* only the whole has any */
    size_t used, peak;  /* all that is held from the allocator */
    jmp_buf *escape;    /* where a refused allocation jumps to; without one, it returns NULL */
    struct memory *whole, *part; /* see memory_part() */
    size_t headroom;             /* see memory_keep_headroom() */
    recycler recycler;
} memory;

/* An owner within an owner, which can be released by itself. It shares the whole's allocator and
 * escape, counts toward its `used`, and is released with it. A whole has one part. A block stays
 * with whichever of the two made it, though either may resize or free it. */
memory *memory_part(memory *whole);

/* From now on all but large blocks are recycled. Takes enough from the allocator to have `bytes`
 * spare, and keeps that much of what is freed, so the next growth need not ask for any. */
void memory_keep_headroom(memory *owner, size_t bytes);

/* A zeroed block. */
void *memory_alloc(memory *owner, size_t size);

/* Like realloc: `block` may be NULL, and the added bytes are not cleared. */
void *memory_resize(memory *owner, void *block, size_t size);

void memory_free(memory *owner, void *block);
void memory_release(memory *owner);

#define NEW(owner, type) ((type *)memory_alloc(owner, sizeof(type)))

#endif
