/* Recycles the blocks that Lua frees, by size, so that a steady workload stops reaching the host's
 * allocator. Blocks carry no header, because Lua says how large each one is. */
#ifndef SKULK_SCRIPT_BLOCK_POOL_H
#define SKULK_SCRIPT_BLOCK_POOL_H

#include "base/memory.h"

/* AddressSanitizer cannot see the misuse of a recycled block. */
#if defined(__SANITIZE_ADDRESS__)
#define BLOCK_POOL_BYPASSED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BLOCK_POOL_BYPASSED 1
#endif
#endif
#ifndef BLOCK_POOL_BYPASSED
#define BLOCK_POOL_BYPASSED 0
#endif

enum { BLOCK_SIZES = 108 };

typedef struct pool_link pool_link;

/* Ready to use once `memory` is set. */
typedef struct block_pool {
    memory *memory;
    size_t used;  /* as asked for, whatever was rounded up or is kept for later */
    size_t paged; /* in pages of small blocks, which are never given back */
    size_t spare; /* in large blocks kept for later */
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
