#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

struct memory_block {
    alignas(max_align_t) recycler_tag tag; /* all zero in a block that is the allocator's own */
    bool in_part;
    memory_block *previous, *next;
    size_t size; /* this header included */
};

_Static_assert(alignof(max_align_t) <= RECYCLER_GRAIN, "recycled blocks must suit any type");

enum { CHUNK_SIZE = sizeof(memory_block) + RECYCLER_CHUNK };

static memory *whole_of(memory *owner) {
    return owner->whole ? owner->whole : owner;
}

static void *call_allocator(const skulk_allocator *host, void *block, size_t old_size,
                            size_t size) {
    if (host->resize) return host->resize(host->user, block, old_size, size);
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static memory_block *ask_allocator(memory *whole, memory_block *block, size_t size) {
    size_t old_size = block ? block->size : 0;
    memory_block *given = call_allocator(&whole->allocator, block, old_size, size);
    if (!given && size > 0) return NULL;
    if (given && !block) *given = (memory_block){0};
    if (given) given->size = size;
    whole->used += size - old_size;
    if (whole->used > whole->peak) whole->peak = whole->used;
    return given;
}

static void *refuse(memory *owner) {
    if (whole_of(owner)->escape) longjmp(*whole_of(owner)->escape, 1);
    return NULL;
}

/* ---- Recycling ---- */

/* Chunks are on no list: one with a block in it goes back with its last block, and the recycler
 * knows the rest. */
static bool add_chunk(memory *whole) {
    memory_block *chunk = ask_allocator(whole, NULL, CHUNK_SIZE);
    if (chunk) recycler_add(&whole->recycler, chunk + 1);
    return chunk != NULL;
}

static bool is_for_recycling(const memory *whole, size_t size) {
    return whole->headroom > 0 && size <= LARGEST_RECYCLED;
}

static memory_block *obtain(memory *whole, size_t size) {
    if (!is_for_recycling(whole, size)) return ask_allocator(whole, NULL, size);
    memory_block *block = recycler_take(&whole->recycler, size);
    if (!block && add_chunk(whole)) block = recycler_take(&whole->recycler, size);
    if (block) block->size = size;
    return block;
}

static void give_up(memory *whole, memory_block *block) {
    if (block->tag.size > 0) {
        memory_block *empty = recycler_give(&whole->recycler, block, whole->headroom);
        block = empty ? empty - 1 : NULL;
    }
    if (block) ask_allocator(whole, block, 0);
}

static memory_block *move(memory *whole, memory_block *block, size_t size) {
    if (block->tag.size == 0 && !is_for_recycling(whole, size))
        return ask_allocator(whole, block, size);
    memory_block *moved = obtain(whole, size);
    if (!moved) return NULL;
    memcpy(moved + 1, block + 1, (size < block->size ? size : block->size) - sizeof *block);
    *moved = (memory_block){moved->tag, block->in_part, block->previous, block->next, size};
    give_up(whole, block);
    return moved;
}

void memory_keep_headroom(memory *owner, size_t bytes) {
    if (RECYCLING_BYPASSED) return;
    memory *whole = whole_of(owner);
    whole->headroom = bytes;
    while (whole->recycler.spare < bytes) {
        if (add_chunk(whole)) continue;
        refuse(whole);
        return;
    }
}

/* Every chunk is empty by now, so each block that is taken and given back frees one. */
static void release_chunks(memory *whole) {
    whole->headroom = 0;
    for (memory_block *block; (block = recycler_take(&whole->recycler, sizeof *block));)
        give_up(whole, block);
}

/* ---- Blocks ---- */

/* The pointer that leads to a block from the front of its list. */
static memory_block **link_to(memory *owner, const memory_block *block) {
    if (block->previous) return &block->previous->next;
    return block->in_part ? &whole_of(owner)->part->blocks : &whole_of(owner)->blocks;
}

void *memory_resize(memory *owner, void *block, size_t size) {
    if (size > SIZE_MAX / 2) return refuse(owner);
    size += sizeof(memory_block);
    memory *whole = whole_of(owner);
    memory_block *header =
        block ? move(whole, (memory_block *)block - 1, size) : obtain(whole, size);
    if (!header) return refuse(owner);

    if (!block) *header = (memory_block){header->tag, owner != whole, NULL, owner->blocks, size};
    *link_to(owner, header) = header;
    if (header->next) header->next->previous = header;
    return header + 1;
}

void *memory_alloc(memory *owner, size_t size) {
    void *block = memory_resize(owner, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void memory_free(memory *owner, void *block) {
    if (!block) return;
    memory_block *header = (memory_block *)block - 1;
    *link_to(owner, header) = header->next;
    if (header->next) header->next->previous = header->previous;
    give_up(whole_of(owner), header);
}

memory *memory_part(memory *whole) {
    if (!whole->part) whole->part = NEW(whole, memory);
    whole->part->whole = whole;
    return whole->part;
}

void memory_release(memory *owner) {
    if (owner->part) {
        owner->part->whole = owner; /* which may be a copy, made because it lay in its own block */
        memory_release(owner->part);
    }
    for (memory_block *block = owner->blocks, *next; block; block = next) {
        next = block->next;
        give_up(whole_of(owner), block);
    }
    owner->blocks = NULL;
    owner->part = NULL;
    if (!owner->whole) release_chunks(owner);
}
