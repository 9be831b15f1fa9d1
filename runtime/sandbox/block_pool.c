#include "sandbox/block_pool.h"

#include "base/bits.h"

#include <string.h>

struct pool_link {
    pool_link *next;
};

enum { GRAIN = 8, LARGEST_POOLED = BLOCK_SIZES * GRAIN, POOL_PAGE = 8 * 1024 };

static bool is_pooled(size_t size) {
    return !RECYCLING_BYPASSED && size <= LARGEST_POOLED;
}

static size_t class_of(size_t size) {
    return (size - 1) / GRAIN;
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
        if (pool->fresh_size > 0) push_link(&pool->free[class_of(pool->fresh_size)], pool->fresh);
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
    size_t size_class = class_of(size);
    pool_link *block = pool->free[size_class];
    if (!block) return cut_from_page(pool, (size_class + 1) * GRAIN);
    pool->free[size_class] = block->next;
    prefetch(block->next); /* garbage has long left the cache by the time that it is used again */
    return block;
}

static void give_back(block_pool *pool, void *block, size_t size) {
    if (is_pooled(size))
        push_link(&pool->free[class_of(size)], block);
    else
        memory_free(pool->memory, block);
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

void block_pool_free(block_pool *pool) {
    for (pool_link *page = pool->pages, *next; page; page = next) {
        next = page->next;
        memory_free(pool->memory, page);
    }
    *pool = (block_pool){.memory = pool->memory};
}
