#include "base/memory.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

/* What comes before every block. An agent has several small ones, so this is kept small. */
typedef struct memory_block {
    _Alignas(MOST_ALIGNED) recycler_tag tag; /* all zero in a block that is the allocator's own */
    bool in_part, is_chunk;
    size_t size; /* this header included */
} memory_block;

/* What the allocator has handed over: one large block, or a chunk of small ones. */
struct memory_loan {
    memory_loan *previous, *next;
    memory_block block;
};

_Static_assert(MOST_ALIGNED <= RECYCLER_GRAIN, "recycled blocks must suit any type");

enum { CHUNK_SIZE = sizeof(memory_block) + RECYCLER_CHUNK, LINKS = offsetof(memory_loan, block) };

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

static memory_loan *loan_of(memory_block *block) {
    return (memory_loan *)((char *)block - LINKS);
}

/* The pointer that leads to a loan from the front of the list. */
static memory_loan **link_to(memory *whole, const memory_loan *loan) {
    return loan->previous ? &loan->previous->next : &whole->loans;
}

/* `block` may be NULL. */
static memory_block *borrow(memory *whole, memory_block *block, size_t size) {
    size_t old_size = block ? LINKS + block->size : 0;
    memory_loan *loan =
        call_allocator(&whole->allocator, block ? loan_of(block) : NULL, old_size, LINKS + size);
    if (!loan) return NULL;
    if (!block) *loan = (memory_loan){.next = whole->loans};
    loan->block.size = size;
    *link_to(whole, loan) = loan;
    if (loan->next) loan->next->previous = loan;
    whole->used += LINKS + size - old_size;
    if (whole->used > whole->peak) whole->peak = whole->used;
    return &loan->block;
}

static void repay(memory *whole, memory_block *block) {
    memory_loan *loan = loan_of(block);
    *link_to(whole, loan) = loan->next;
    if (loan->next) loan->next->previous = loan->previous;
    whole->used -= LINKS + block->size;
    call_allocator(&whole->allocator, loan, LINKS + block->size, 0);
}

static void *refuse(memory *owner) {
    if (whole_of(owner)->escape) longjmp(*whole_of(owner)->escape, 1);
    return NULL;
}

/* ---- Recycling ---- */

static bool add_chunk(memory *whole) {
    memory_block *chunk = borrow(whole, NULL, CHUNK_SIZE);
    if (!chunk) return false;
    chunk->is_chunk = true;
    recycler_add(&whole->recycler, chunk + 1);
    return true;
}

static bool is_for_recycling(const memory *whole, size_t size) {
    return whole->headroom > 0 && size <= LARGEST_RECYCLED;
}

static memory_block *obtain(memory *whole, size_t size) {
    if (!is_for_recycling(whole, size)) return borrow(whole, NULL, size);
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
    if (block) repay(whole, block);
}

static memory_block *move(memory *whole, memory_block *block, size_t size) {
    if (block->tag.size == 0 && !is_for_recycling(whole, size)) return borrow(whole, block, size);
    memory_block *moved = obtain(whole, size);
    if (!moved) return NULL;
    memcpy(moved + 1, block + 1, (size < block->size ? size : block->size) - sizeof *block);
    moved->in_part = block->in_part;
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

/* ---- Blocks ---- */

void *memory_resize(memory *owner, void *block, size_t size) {
    if (size > SIZE_MAX / 2) return refuse(owner);
    size += sizeof(memory_block);
    memory *whole = whole_of(owner);
    memory_block *header =
        block ? move(whole, (memory_block *)block - 1, size) : obtain(whole, size);
    if (!header) return refuse(owner);
    if (!block) header->in_part = owner != whole;
    return header + 1;
}

void *memory_alloc(memory *owner, size_t size) {
    void *block = memory_resize(owner, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void memory_free(memory *owner, void *block) {
    if (block) give_up(whole_of(owner), (memory_block *)block - 1);
}

memory *memory_part(memory *whole) {
    if (!whole->part) whole->part = NEW(whole, memory);
    whole->part->whole = whole;
    return whole->part;
}

/* A chunk can go back only with its last block, and so after that nothing of it is read. */
static void release_part(memory *whole) {
    for (memory_loan *loan = whole->loans, *next; loan; loan = next) {
        next = loan->next;
        bool is_chunk = loan->block.is_chunk;
        memory_block *block = is_chunk ? recycler_first_taken(&loan->block + 1) : &loan->block;
        for (memory_block *after; block; block = after) {
            after = is_chunk ? recycler_next_taken(block) : NULL;
            if (block->in_part) give_up(whole, block);
        }
    }
}

void memory_release(memory *owner) {
    if (owner->whole) {
        release_part(owner->whole);
        return;
    }
    for (memory_loan *loan = owner->loans, *next; loan; loan = next) {
        next = loan->next;
        repay(owner, &loan->block);
    }
    owner->part = NULL;
    owner->headroom = 0;
    owner->recycler = (recycler){0};
}
