#include "script/block_pool.h"

#include <string.h>

struct pool_link {
    pool_link *next;
};

/* Small blocks come in steps of 8 bytes and are cut from pages. Large ones come in four sizes to
 * each doubling and are allocated singly. Anything above those is not pooled. */
enum {
    GRAIN = 8,
    LARGEST_SMALL = 512,
    SMALL_SIZES = LARGEST_SMALL / GRAIN,
    LARGEST_POOLED = LARGEST_SMALL << (BLOCK_SIZES - SMALL_SIZES) / 4,
    POOL_PAGE = 16 * 1024,
    SPARE_ALLOWANCE = 1024 * 1024
};

static bool is_pooled(size_t size) {
    return !BLOCK_POOL_BYPASSED && size <= LARGEST_POOLED;
}

static int class_of(size_t size) {
    if (size <= LARGEST_SMALL) return (int)((size - 1) / GRAIN);
    int first = SMALL_SIZES;
    size_t base = LARGEST_SMALL;
    for (; size > 2 * base; base *= 2)
        first += 4;
    return first + (int)((size - base - 1) / (base / 4));
}

static size_t size_of(int size_class) {
    if (size_class < SMALL_SIZES) return (size_t)(size_class + 1) * GRAIN;
    int step = size_class - SMALL_SIZES;
    return ((size_t)LARGEST_SMALL << step / 4) / 4 * (size_t)(5 + step % 4);
}

static void push_link(pool_link **list, void *block) {
    pool_link *link = block;
    link->next = *list;
    *list = link;
}

static void *cut_from_page(block_pool *pool, size_t size) {
    if (pool->fresh_size < size) {
        char *page = memory_resize(pool->memory, NULL, POOL_PAGE);
        if (!page) return NULL;
        push_link(&pool->pages, page);
        pool->paged += POOL_PAGE;
        pool->fresh = page + GRAIN;
        pool->fresh_size = POOL_PAGE - GRAIN;
    }
    pool->fresh_size -= size;
    return pool->fresh + pool->fresh_size;
}

static void *take(block_pool *pool, size_t size) {
    if (!is_pooled(size)) return memory_resize(pool->memory, NULL, size);
    int size_class = class_of(size);
    bool small = size_class < SMALL_SIZES;
    pool_link *block = pool->free[size_class];
    if (!block && small) return cut_from_page(pool, size_of(size_class));
    if (!block) return memory_resize(pool->memory, NULL, size_of(size_class));
    pool->free[size_class] = block->next;
    if (!small) pool->spare -= size_of(size_class);
    return block;
}

/* One round of garbage is about as large as what is in use, so that much is worth keeping. */
static void give_back(block_pool *pool, void *block, size_t size) {
    bool small = size <= LARGEST_SMALL;
    if (!is_pooled(size) || (!small && pool->spare > pool->used + SPARE_ALLOWANCE)) {
        memory_free(pool->memory, block);
        return;
    }
    int size_class = class_of(size);
    push_link(&pool->free[size_class], block);
    if (!small) pool->spare += size_of(size_class);
}

static void *move(block_pool *pool, void *block, size_t old_size, size_t size) {
    if (!is_pooled(old_size) && !is_pooled(size)) return memory_resize(pool->memory, block, size);
    if (is_pooled(old_size) && is_pooled(size) && class_of(old_size) == class_of(size))
        return block;
    void *moved = take(pool, size);
    if (!moved) return NULL;
    memcpy(moved, block, old_size < size ? old_size : size);
    give_back(pool, block, old_size);
    return moved;
}

void *block_pool_resize(block_pool *pool, void *block, size_t old_size, size_t size) {
    if (size == 0) {
        if (block) give_back(pool, block, old_size);
        pool->used -= old_size;
        return NULL;
    }
    block = block ? move(pool, block, old_size, size) : take(pool, size);
    if (block) pool->used += size - old_size;
    return block;
}

static void free_list(memory *owner, pool_link *link) {
    for (pool_link *next; link; link = next) {
        next = link->next;
        memory_free(owner, link);
    }
}

void block_pool_free(block_pool *pool) {
    for (int size_class = SMALL_SIZES; size_class < BLOCK_SIZES; size_class++)
        free_list(pool->memory, pool->free[size_class]);
    free_list(pool->memory, pool->pages);
    *pool = (block_pool){.memory = pool->memory};
}
