/* Many small allocations that all end together. */
#ifndef SKULK_BASE_ARENA_H
#define SKULK_BASE_ARENA_H

#include "base/memory.h"

typedef struct arena_page arena_page;

/* Ready to use once `memory` is set. */
typedef struct arena {
    memory *memory;
    arena_page *page;
} arena;

/* A zeroed block. */
void *arena_alloc(arena *pool, size_t size);

/* A copy of `size` bytes with a zero after them. */
char *arena_copy(arena *pool, const void *bytes, size_t size);

/* Ends every allocation. Clearing keeps a page for the next ones; freeing does not. */
void arena_clear(arena *pool);
void arena_free(arena *pool);

#define ARENA_NEW(pool, type, count) ((type *)arena_alloc(pool, sizeof(type) * (size_t)(count)))

#endif
