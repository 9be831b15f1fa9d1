#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

struct memory_block {
    alignas(max_align_t) memory_block *previous;
    memory_block *next;
    size_t size; /* this header included */
    bool in_part;
};

static memory *whole_of(memory *owner) {
    return owner->whole ? owner->whole : owner;
}

static void *ask_allocator(memory *owner, memory_block *block, size_t size) {
    const skulk_allocator *host = &whole_of(owner)->allocator;
    if (host->resize) return host->resize(host->user, block, block ? block->size : 0, size);
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static void *refuse(memory *owner) {
    if (whole_of(owner)->escape) longjmp(*whole_of(owner)->escape, 1);
    return NULL;
}

/* The pointer that leads to a block from the front of its list. */
static memory_block **link_to(memory *owner, const memory_block *block) {
    if (block->previous) return &block->previous->next;
    return block->in_part ? &whole_of(owner)->part->blocks : &whole_of(owner)->blocks;
}

void *memory_resize(memory *owner, void *block, size_t size) {
    if (size > SIZE_MAX / 2) return refuse(owner);
    size += sizeof(memory_block);
    memory_block *header = ask_allocator(owner, block ? (memory_block *)block - 1 : NULL, size);
    if (!header) return refuse(owner);

    if (!block) *header = (memory_block){.next = owner->blocks, .in_part = owner->whole != NULL};
    *link_to(owner, header) = header;
    if (header->next) header->next->previous = header;

    memory *whole = whole_of(owner);
    whole->used += size - header->size;
    if (whole->used > whole->peak) whole->peak = whole->used;
    header->size = size;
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
    whole_of(owner)->used -= header->size;
    ask_allocator(owner, header, 0);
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
        whole_of(owner)->used -= block->size;
        ask_allocator(owner, block, 0);
    }
    owner->blocks = NULL;
    owner->part = NULL;
}
