/* What the processor can do. Vector code is chosen at run time, and gives the same results as the
 * portable code beside it. Building with -DSKULK_PORTABLE leaves it out. */
#ifndef SKULK_BASE_CPU_H
#define SKULK_BASE_CPU_H

#include <stdbool.h>

/* On Windows, gcc puts vectors on the stack without aligning them. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32) && !defined(SKULK_PORTABLE)
#define VECTORS_BUILT 1
/* Marks a function that may be called only if cpu_has_vectors(). */
#define VECTOR_CODE __attribute__((target("avx2,bmi,bmi2")))
#else
#define VECTORS_BUILT 0
#endif

static inline bool cpu_has_vectors(void) {
#if VECTORS_BUILT
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

#endif
