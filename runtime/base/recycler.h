/* Cuts blocks from chunks, and joins them again as they are freed, so that room which one user has
 * given up serves any other. It never allocates: its owner hands it chunks and takes them back. */
#ifndef SKULK_BASE_RECYCLER_H
#define SKULK_BASE_RECYCLER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    RECYCLER_GRAIN = 16,
    RECYCLER_CHUNK = 96 * 1024,
    LARGEST_RECYCLED = 64 * 1024,
    RECYCLER_BINS = 64
};

/* The first bytes of every block, which its user must leave alone. Sizes are in grains. */
typedef struct recycler_tag {
    uint16_t size;
    uint16_t size_before; /* 0 at the start of a chunk */
    bool vacant, last;
} recycler_tag;

typedef struct vacancy vacancy;

/* All zero is ready to use. */
typedef struct recycler {
    vacancy *bins[RECYCLER_BINS]; /* by size */
    uint64_t stocked;             /* a bit for each bin that is not empty */
    size_t spare;                 /* bytes, leaving out scraps that are too small to count on */
} recycler;

/* Hands over RECYCLER_CHUNK bytes, aligned to a grain. */
void recycler_add(recycler *r, void *chunk);

/* A block of at most LARGEST_RECYCLED bytes, tag included; NULL if there is no room for it. */
void *recycler_take(recycler *r, size_t size);

/* Returns the block's chunk if that is now empty, and the recycler has `enough` spare bytes
 * without it; otherwise NULL. */
void *recycler_give(recycler *r, void *block, size_t enough);

/* The first block of a chunk that is in use, and the next after one; or NULL. Giving a block back
 * leaves the others where they are. */
void *recycler_first_taken(void *chunk);
void *recycler_next_taken(void *block);

#endif
