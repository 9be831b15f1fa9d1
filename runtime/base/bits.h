/* Sixty-four yes-or-no answers at a time. */
#ifndef SKULK_BASE_BITS_H
#define SKULK_BASE_BITS_H

#include <stdint.h>
#include <string.h>

/* The positions of the lowest and highest ones. `bits` must not be 0. */
static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

/* `count` ones, from 0 to 63 of them, at the low end. */
static inline uint64_t low_bits(int count) {
    return ((uint64_t)1 << count) - 1;
}

/* Eight bytes at any alignment, the first of them lowest. */
static inline uint64_t load_bits(const uint8_t *bytes) {
    uint64_t bits;
    memcpy(&bits, bytes, sizeof bits);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bits = __builtin_bswap64(bits);
#endif
    return bits;
}

#endif
