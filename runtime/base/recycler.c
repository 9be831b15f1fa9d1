#include "base/recycler.h"

#include "base/bits.h"

struct vacancy {
    recycler_tag tag;
    vacancy *previous, *next;
};

/* In grains. Small sizes have a bin each, and the rest have four to each doubling. */
enum {
    SMALLEST = (sizeof(vacancy) + RECYCLER_GRAIN - 1) / RECYCLER_GRAIN,
    EXACT_BINS = 32,
    LARGEST_SCRAP = 1024,
    WHOLE_CHUNK = RECYCLER_CHUNK / RECYCLER_GRAIN
};

static int bin_of(int size) {
    if (size < EXACT_BINS) return size;
    int bin = EXACT_BINS, base = EXACT_BINS;
    for (; size >= 2 * base; base *= 2)
        bin += 4;
    return bin + (size - base) / (base / 4);
}

static vacancy *block_at(vacancy *from, int grains) {
    return (vacancy *)((char *)from + (ptrdiff_t)grains * RECYCLER_GRAIN);
}

static size_t spare_in(const vacancy *v) {
    return v->tag.size > LARGEST_SCRAP ? (size_t)v->tag.size * RECYCLER_GRAIN : 0;
}

static void list(recycler *r, vacancy *v) {
    int bin = bin_of(v->tag.size);
    v->tag.vacant = true;
    v->previous = NULL;
    v->next = r->bins[bin];
    if (v->next) v->next->previous = v;
    r->bins[bin] = v;
    r->stocked |= (uint64_t)1 << bin;
    r->spare += spare_in(v);
    if (!v->tag.last) block_at(v, v->tag.size)->tag.size_before = v->tag.size;
}

static void unlist(recycler *r, vacancy *v) {
    int bin = bin_of(v->tag.size);
    v->tag.vacant = false;
    *(v->previous ? &v->previous->next : &r->bins[bin]) = v->next;
    if (v->next) v->next->previous = v->previous;
    if (!r->bins[bin]) r->stocked &= ~((uint64_t)1 << bin);
    r->spare -= spare_in(v);
}

void recycler_add(recycler *r, void *chunk) {
    vacancy *whole = chunk;
    whole->tag = (recycler_tag){.size = WHOLE_CHUNK, .last = true};
    list(r, whole);
}

/* The first in the size's own bin if that is large enough, or else the first in a higher one. */
static vacancy *find_room(const recycler *r, int size) {
    int bin = bin_of(size);
    if (r->bins[bin] && r->bins[bin]->tag.size >= size) return r->bins[bin];
    uint64_t higher = r->stocked >> bin >> 1;
    return higher ? r->bins[bin + 1 + lowest_bit(higher)] : NULL;
}

void *recycler_take(recycler *r, size_t size) {
    int wanted = (int)((size + RECYCLER_GRAIN - 1) / RECYCLER_GRAIN);
    if (wanted < SMALLEST) wanted = SMALLEST;
    vacancy *found = find_room(r, wanted);
    if (!found) return NULL;
    unlist(r, found);
    int left = found->tag.size - wanted;
    if (left < SMALLEST) return found;

    vacancy *rest = block_at(found, wanted);
    rest->tag = (recycler_tag){(uint16_t)left, (uint16_t)wanted, .last = found->tag.last};
    found->tag.size = (uint16_t)wanted;
    found->tag.last = false;
    list(r, rest);
    return found;
}

static vacancy *join(vacancy *first, const vacancy *second) {
    first->tag.size += second->tag.size;
    first->tag.last = second->tag.last;
    return first;
}

void *recycler_give(recycler *r, void *block, size_t enough) {
    vacancy *freed = block;
    vacancy *after = block_at(freed, freed->tag.size);
    vacancy *before = block_at(freed, -freed->tag.size_before);
    if (!freed->tag.last && after->tag.vacant) {
        unlist(r, after);
        join(freed, after);
    }
    if (before->tag.vacant) {
        unlist(r, before);
        freed = join(before, freed);
    }
    if (freed->tag.size == WHOLE_CHUNK && r->spare >= enough) return freed;
    list(r, freed);
    return NULL;
}

void *recycler_first_taken(void *chunk) {
    const vacancy *first = chunk;
    return first->tag.vacant ? recycler_next_taken(chunk) : chunk;
}

void *recycler_next_taken(void *block) {
    for (vacancy *each = block; !each->tag.last;) {
        each = block_at(each, each->tag.size);
        if (!each->tag.vacant) return each;
    }
    return NULL;
}
