/* How a thread does floating-point arithmetic. A game may have changed that: one that is linked
 * with -ffast-math takes the smallest numbers as zero, and some round differently or trap. */
#ifndef SKULK_BASE_FLOAT_MODE_H
#define SKULK_BASE_FLOAT_MODE_H

#include <stdint.h>

typedef struct float_mode {
    int rounding;
    uint64_t control; /* the processor's register, on x86 and 64-bit ARM */
} float_mode;

/* Puts this thread in the standard mode, and gives the one that it was in. */
float_mode float_mode_enter_standard(void);
void float_mode_restore(float_mode before);

#endif
