/* What compilers spell differently. Any that is not gcc or like it gets plain C. */
#ifndef SKULK_BASE_COMPILER_H
#define SKULK_BASE_COMPILER_H

#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

/* ALWAYS_INLINE is for the few inner loops that are quick only once the compiler can see their
 * callers' values. UNROLLED goes before a loop of eight turns. */
#if defined(__GNUC__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#elif defined(_MSC_VER)
#define ALWAYS_INLINE __forceinline
#define UNROLLED
#else
#define ALWAYS_INLINE inline
#define UNROLLED
#endif

#ifdef _MSC_VER /* whose C has no max_align_t */
#define MOST_ALIGNED _Alignof(double)
#else
#define MOST_ALIGNED _Alignof(max_align_t)
#endif

#endif
