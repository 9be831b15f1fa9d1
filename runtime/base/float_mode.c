/* fesetenv() would do, but is too slow for every call of the API. */
#include "base/float_mode.h"

#include <fenv.h>

#if (defined(__SSE2__) && !defined(__wasm__)) || defined(_M_X64) || defined(_M_IX86)

#include <xmmintrin.h>

/* The low bits only record what has happened. The standard masks every trap. */
enum { MODE_BITS = 0xffc0, STANDARD = 0x1f80 };

static uint64_t read_control(void) {
    return _mm_getcsr();
}

static void write_control(uint64_t control) {
    _mm_setcsr((unsigned)control);
}

#elif defined(__aarch64__) && defined(__GNUC__)

enum { MODE_BITS = 0x07ffffff, STANDARD = 0 };

static uint64_t read_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

static void write_control(uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control));
}

#else

enum { MODE_BITS = 0, STANDARD = 0 };

static uint64_t read_control(void) {
    return STANDARD;
}

static void write_control(uint64_t control) {
    (void)control;
}

#endif

/* The C library may go by a rounding mode of its own when it reads and writes numbers. */
float_mode float_mode_enter_standard(void) {
    float_mode before = {fegetround(), read_control()};
    if (before.rounding != FE_TONEAREST) fesetround(FE_TONEAREST);
    if ((before.control & MODE_BITS) != STANDARD) write_control(STANDARD);
    return before;
}

void float_mode_restore(float_mode before) {
    if (before.rounding != FE_TONEAREST) fesetround(before.rounding);
    if ((before.control & MODE_BITS) != STANDARD) write_control(before.control);
}
