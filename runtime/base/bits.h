/* Sixty-four yes-or-no answers at a time. */
#ifndef SKULK_BASE_BITS_H
#define SKULK_BASE_BITS_H

#include <stdint.h>
#include <string.h>

/* For the few inner loops that are quick only once the compiler can see their callers' values. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

/* The positions of the lowest and highest ones. `bits` must not be 0. */
/* A walk over thousands of large records waits on memory for each, unless it asks for them early.
 */
static inline void prefetch(const void *start) {
    __builtin_prefetch(start);
}

static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

/* That many ones, from 1 to 64. */
static inline uint64_t lowest_bits(int count) {
    return UINT64_MAX >> (64 - count);
}

/* Eight bytes at any alignment, the first of them lowest. */
static inline uint64_t load_bits(const uint8_t *start) {
    uint64_t bits;
    memcpy(&bits, start, sizeof bits);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bits = __builtin_bswap64(bits);
#endif
    return bits;
}

static inline void store_bits(uint8_t *start, uint64_t bits) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bits = __builtin_bswap64(bits);
#endif
    memcpy(start, &bits, sizeof bits);
}

#endif
