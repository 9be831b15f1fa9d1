/* Recycles the small blocks that Lua frees, by size, and passes the rest on to its `memory`. Small
 * blocks carry no header, because Lua says how large each one is. */
#ifndef SKULK_SANDBOX_BLOCK_POOL_H
#define SKULK_SANDBOX_BLOCK_POOL_H

#include "base/memory.h"

enum { BLOCK_SIZES = 64 };

typedef struct pool_link pool_link;

/* Ready to use once `memory` is set. */
typedef struct block_pool {
    memory *memory;
    size_t used;  /* as asked for, whatever was rounded up or is kept for later */
    size_t paged; /* in pages of small blocks, which are never given back */
    pool_link *free[BLOCK_SIZES];
    pool_link *pages;
    char *fresh; /* the part of the newest page that is still uncut */
    size_t fresh_size;
} block_pool;

/* Like realloc, with the block's present size (0 for NULL). Blocks are aligned to 8 bytes. */
void *block_pool_resize(block_pool *pool, void *block, size_t old_size, size_t size);

/* Gives everything back. No block may still be in use. */
void block_pool_free(block_pool *pool);

#endif
