#include "base/arena.h"

#include "base/compiler.h"

#include <string.h>

enum { PAGE_SIZE = 8192 };

struct arena_page {
    _Alignas(MOST_ALIGNED) arena_page *older;
    size_t used, size;
};

void *arena_alloc(arena *pool, size_t size) {
    size = (size + MOST_ALIGNED - 1) & ~(MOST_ALIGNED - 1);
    arena_page *page = pool->page;
    if (!page || page->size - page->used < size) {
        size_t room = size > PAGE_SIZE ? size : PAGE_SIZE;
        page = memory_resize(pool->memory, NULL, sizeof *page + room);
        *page = (arena_page){.older = pool->page, .size = room};
        pool->page = page;
    }
    void *block = (char *)(page + 1) + page->used;
    page->used += size;
    return memset(block, 0, size);
}

char *arena_copy(arena *pool, const void *bytes, size_t size) {
    char *copy = arena_alloc(pool, size + 1);
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

void arena_clear(arena *pool) {
    while (pool->page && (pool->page->older || pool->page->size > PAGE_SIZE)) {
        arena_page *newest = pool->page;
        pool->page = newest->older;
        memory_free(pool->memory, newest);
    }
    if (pool->page) pool->page->used = 0;
}

void arena_free(arena *pool) {
    arena_clear(pool);
    memory_free(pool->memory, pool->page);
    pool->page = NULL;
}
