/* Sixty-four yes-or-no answers at a time. */
#ifndef SKULK_BASE_BITS_H
#define SKULK_BASE_BITS_H

#include "base/compiler.h"

#include <stdint.h>
#include <string.h>

#if !defined(__GNUC__) && defined(_MSC_VER) && defined(_WIN64)
#include <intrin.h>
#endif

/* A walk over thousands of large records waits on memory for each, unless it asks early. */
static inline void prefetch(const void *start) {
#if defined(__GNUC__)
    __builtin_prefetch(start);
#else
    (void)start;
#endif
}

static inline int count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/* The positions of the lowest and highest ones. `bits` must not be 0. */
static inline int lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long position;
    _BitScanForward64(&position, bits);
    return (int)position;
#else
    return count_bits(~bits & (bits - 1));
#endif
}

static inline int highest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return 63 - __builtin_clzll(bits);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long position;
    _BitScanReverse64(&position, bits);
    return (int)position;
#else
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return count_bits(bits) - 1;
#endif
}

/* That many ones, from 1 to 64. */
static inline uint64_t lowest_bits(int count) {
    return UINT64_MAX >> (64 - count);
}

/* Between the processor's order of bytes and lowest first. Compilers see through the test. */
static inline uint64_t lowest_byte_first(uint64_t bits) {
    const uint16_t one = 1;
    if (*(const unsigned char *)&one) return bits;
    uint64_t turned = 0;
    for (int i = 0; i < 8; i++)
        turned = turned << 8 | (bits >> (8 * i) & 0xff);
    return turned;
}

/* Eight bytes at any alignment, the first of them lowest. */
static inline uint64_t load_bits(const uint8_t *start) {
    uint64_t bits;
    memcpy(&bits, start, sizeof bits);
    return lowest_byte_first(bits);
}

static inline void store_bits(uint8_t *start, uint64_t bits) {
    bits = lowest_byte_first(bits);
    memcpy(start, &bits, sizeof bits);
}

#endif
