/* Eight numbers at once, for VECTOR_CODE. The usual operators work on each lane, and a comparison
 * gives all ones for true. Include it only if VECTORS_BUILT. */
#ifndef SKULK_BASE_LANES_H
#define SKULK_BASE_LANES_H

#include "base/bits.h"
#include "base/cpu.h"

#include <immintrin.h>

#define VECTOR_INLINE static ALWAYS_INLINE VECTOR_CODE

enum { LANES = 8 };

typedef int32_t ints __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef float floats __attribute__((vector_size(LANES * sizeof(float))));

VECTOR_INLINE ints lanes_of(int number) {
    return (ints)_mm256_set1_epi32(number);
}

/* At any alignment. */
VECTOR_INLINE ints lanes_load(const uint32_t *start) {
    return (ints)_mm256_loadu_si256((const __m256i *)start);
}

/* Separate loads, since the instruction that gathers is slower on many processors. */
VECTOR_INLINE ints lanes_look_up(const uint32_t *table, ints at) {
    const int32_t *items = (const int32_t *)table;
    return (ints){items[at[0]], items[at[1]], items[at[2]], items[at[3]],
                  items[at[4]], items[at[5]], items[at[6]], items[at[7]]};
}

VECTOR_INLINE ints lanes_choose(ints condition, ints yes, ints no) {
    return (yes & condition) | (no & ~condition);
}

VECTOR_INLINE void lanes_swap_where(ints condition, ints *a, ints *b) {
    ints difference = (*a ^ *b) & condition;
    *a ^= difference;
    *b ^= difference;
}

VECTOR_INLINE ints lanes_abs(ints numbers) {
    return (ints)_mm256_abs_epi32((__m256i)numbers);
}

VECTOR_INLINE ints lanes_min(ints a, ints b) {
    return (ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

/* Unlike the operator, it takes any count. One that is negative or past 31 gives 0. */
VECTOR_INLINE ints lanes_shift_left(ints bits, ints counts) {
    return (ints)_mm256_sllv_epi32((__m256i)bits, (__m256i)counts);
}

/* A bit for each lane that is negative, as a true one is. */
VECTOR_INLINE uint64_t lanes_signs(ints numbers) {
    return (unsigned)_mm256_movemask_ps((__m256)numbers);
}

/* The same for four vectors, with the first in the lowest bits. */
VECTOR_INLINE int lanes_signs_of_four(ints a, ints b, ints c, ints d) {
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32((__m256i)a, (__m256i)b),
                                       _mm256_packs_epi32((__m256i)c, (__m256i)d));
    /* Packing works within each half of a vector, and so leaves the halves interleaved. */
    __m256i in_order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    return _mm256_movemask_epi8(_mm256_permutevar8x32_epi32(bytes, in_order));
}

#endif
