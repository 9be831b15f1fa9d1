/* Each function brings its argument into a small range and sums a Taylor series there. Only
 * operations that IEEE 754 defines to the last bit are used. */
#include "base/trig.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* A number held as an unevaluated sum, which doubles its precision. */
typedef struct wide {
    double high, low;
} wide;

static wide exact_sum(double a, double b) {
    double sum = a + b, b_part = sum - a;
    return (wide){sum, (a - (sum - b_part)) + (b - b_part)};
}

/* The leading 26 bits, so that the product of two halves needs no rounding. */
static double upper_half(double x) {
    double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
}

static wide exact_product(double a, double b) {
    double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1, product = a * b;
    return (wide){product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2};
}

static wide wide_add(wide a, wide b) {
    wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static wide wide_multiply(wide a, wide b) {
    wide product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static wide wide_divide(wide a, wide b) {
    double guess = a.high / b.high;
    wide rest = wide_add(a, wide_multiply(b, (wide){-guess, 0}));
    return exact_sum(guess, rest.high / b.high);
}

/* For |x| below 2^51. The sum has no room for a fraction. */
static double nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

/* Eight terms, paired up so that the CPU can work on several at once. */
static inline double polynomial(const double c[8], double x) {
    double x2 = x * x;
    return ((c[0] + c[1] * x) + (c[2] + c[3] * x) * x2) +
           ((c[4] + c[5] * x) + (c[6] + c[7] * x) * x2) * (x2 * x2);
}

/* An angle as whole quarter turns and a rest of at most an eighth of a turn either way. */
typedef struct reduced_angle {
    unsigned quarters;
    double rest;
} reduced_angle;

static const wide HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};

/* The binary digits of 2/pi, from 64 places before the point. */
static const uint32_t TWO_OVER_PI[] = {
    0x00000000, 0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab};

static uint64_t two_over_pi_digits(int first) {
    uint64_t both = (uint64_t)TWO_OVER_PI[first / 32] << 32 | TWO_OVER_PI[first / 32 + 1];
    return (uint32_t)(both >> (32 - first % 32));
}

/* Multiplies by 2/pi in fixed point, skipping the digits that could only add whole turns. */
static reduced_angle reduce_huge(double x) {
    enum { WORDS = 6 };
    int exponent;
    uint64_t digits = (uint64_t)ldexp(frexp(fabs(x), &exponent), 53);
    int first = 64 + (exponent - 53) - 2;

    uint32_t turns[WORDS]; /* a fraction of a whole turn, most significant word first */
    uint64_t carry = 0;
    for (int i = WORDS - 1; i >= 0; i--) {
        uint64_t word = two_over_pi_digits(first + 32 * i);
        uint64_t low = word * (uint32_t)digits + (uint32_t)carry;
        turns[i] = (uint32_t)low;
        carry = (low >> 32) + (carry >> 32) + word * (digits >> 32);
    }

    double whole = nearest_whole(turns[0] * 0x1p-30);
    wide fraction = {turns[0] * 0x1p-30 - whole, 0};
    for (int i = 1; i < WORDS; i++)
        fraction = wide_add(fraction, (wide){ldexp(turns[i], -30 - 32 * i), 0});
    double rest = wide_multiply(fraction, HALF_PI).high;
    return x < 0 ? (reduced_angle){4 - (unsigned)whole, -rest}
                 : (reduced_angle){(unsigned)whole, rest};
}

static inline reduced_angle reduce(double x) {
    /* Pi/2 in pieces, the first two short enough to be multiplied by `quarters` exactly. */
    static const double PIECES[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34,
                                    0x1.3198a2e037073p-69};
    if (!(fabs(x) < 0x1p20)) return isfinite(x) ? reduce_huge(x) : (reduced_angle){0, NAN};
    double quarters = nearest_whole(x * (2 / PI));
    double rest = ((x - quarters * PIECES[0]) - quarters * PIECES[1]) - quarters * PIECES[2];
    return (reduced_angle){(unsigned)(int)quarters, rest};
}

static inline double small_sin(double x) {
    static const double TERMS[8] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    return x == 0 ? x : x + x * (x * x) * polynomial(TERMS, x * x);
}

static inline double small_cos(double x) {
    static const double TERMS[8] = {
        -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
        -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
    return 1 + (x * x) * polynomial(TERMS, x * x);
}

static inline double sin_of(unsigned quarters, double rest) {
    double size = quarters & 1 ? small_cos(rest) : small_sin(rest);
    return quarters & 2 ? -size : size;
}

double portable_sin(double x) {
    reduced_angle angle = reduce(x);
    return sin_of(angle.quarters, angle.rest);
}

double portable_cos(double x) {
    reduced_angle angle = reduce(x);
    return sin_of(angle.quarters + 1, angle.rest);
}

double portable_tan(double x) {
    reduced_angle angle = reduce(x);
    return sin_of(angle.quarters, angle.rest) / sin_of(angle.quarters + 1, angle.rest);
}

/* For a slope in [0, 1]: the angle of a nearby eighth, and the small turn from there. */
static double small_atan(double slope) {
    static const double ANGLE_OF_EIGHTHS[] = {0,
                                              0x1.fd5ba9aac2f6ep-4,
                                              0x1.f5b75f92c80ddp-3,
                                              0x1.6f61941e4def1p-2,
                                              0x1.dac670561bb4fp-2,
                                              0x1.1e00babdefeb4p-1,
                                              0x1.4978fa3269ee1p-1,
                                              0x1.700a7c5784634p-1,
                                              0x1.921fb54442d18p-1};
    static const double TERMS[8] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                    -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
    int eighths = (int)(slope * 8); /* rounded down, so that the two angles never cancel */
    double base = eighths * 0.125, turn = (slope - base) / (1 + slope * base);
    return ANGLE_OF_EIGHTHS[eighths] +
           (turn + turn * (turn * turn) * polynomial(TERMS, turn * turn));
}

double portable_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double run = fabs(x), rise = fabs(y);
    bool steep = rise > run;
    double shorter = steep ? run : rise, longer = steep ? rise : run;
    /* Two zeros or two infinities cannot be divided. */
    double angle = small_atan(shorter < longer ? shorter / longer : shorter > 0);
    if (steep) angle = HALF_PI.high - (angle - HALF_PI.low);
    if (signbit(x)) angle = 2 * HALF_PI.high - (angle - 2 * HALF_PI.low);
    return copysign(angle, y);
}

double portable_asin(double x) {
    return fabs(x) <= 1 ? portable_atan2(x, sqrt((1 - x) * (1 + x))) : NAN;
}

double portable_acos(double x) {
    return fabs(x) <= 1 ? portable_atan2(sqrt((1 - x) * (1 + x)), x) : NAN;
}

static const wide LOG_OF_TWO = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static double wide_exp(wide x) {
    if (fabs(x.high) > 800) return x.high > 0 ? INFINITY : 0;
    double doublings = nearest_whole(x.high / LOG_OF_TWO.high);
    wide rest = wide_add(x, wide_multiply(LOG_OF_TWO, (wide){-doublings, 0}));
    double tail = 1; /* the series from its square term on, divided by that term */
    for (int n = 15; n > 2; n--)
        tail = 1 + tail * (rest.high / n);
    wide sum = wide_add(wide_add((wide){1, 0}, rest), (wide){rest.high * rest.high / 2 * tail, 0});
    return ldexp(sum.high, (int)doublings);
}

double portable_exp(double x) {
    return isnan(x) ? NAN : wide_exp((wide){x, 0});
}

/* For a finite x above zero. With s = (m - 1) / (m + 1), log m = 2 (s + s^3/3 + s^5/5 ...). */
static wide wide_log(double x) {
    int exponent;
    double m = frexp(x, &exponent);
    if (m * m < 0.5) {
        m *= 2;
        exponent--;
    }
    wide s = wide_divide((wide){m - 1, 0}, exact_sum(m, 1));
    wide square = wide_multiply(s, s);
    double tail = 0;
    for (int n = 27; n >= 5; n -= 2)
        tail = (tail + 1.0 / n) * square.high;
    wide factor = wide_add((wide){1.0 / 3, 0x1p-54 / 3}, (wide){tail, 0});
    wide half = wide_add(s, wide_multiply(wide_multiply(s, square), factor));
    return wide_add(wide_multiply(LOG_OF_TWO, (wide){exponent, 0}), wide_add(half, half));
}

static bool has_finite_log(double x) {
    return x > 0 && x < INFINITY;
}

double portable_log(double x) {
    if (has_finite_log(x)) return wide_log(x).high;
    if (x == 0) return -INFINITY;
    return x > 0 ? x : NAN;
}

double portable_log_base(double x, double base) {
    if (has_finite_log(x) && has_finite_log(base) && base != 1)
        return wide_divide(wide_log(x), wide_log(base)).high;
    return portable_log(x) / portable_log(base);
}

/* Repeated squaring is exact whenever the answer can be. The exponent is kept aside, so that no
 * step overflows. */
static double whole_power(double x, int power) {
    int exponent;
    wide square = {frexp(x, &exponent), 0}, result = {1, 0};
    for (int bits = power < 0 ? -power : power; bits > 0; bits >>= 1) {
        if (bits & 1) result = wide_multiply(result, square);
        square = wide_multiply(square, square);
    }
    if (power < 0) result = wide_divide((wide){1, 0}, result);
    return ldexp(result.high, exponent * power);
}

static double positive_power(double x, double y) {
    if (x == 1) return 1;
    if (!has_finite_log(x) || fabs(y) > 0x1p64) return (x > 1) == (y > 0) ? INFINITY : 0;
    if (y == 0.5) return sqrt(x);
    if (fabs(y) <= 512 && y == floor(y)) return whole_power(x, (int)y);
    return wide_exp(wide_multiply(wide_log(x), (wide){y, 0}));
}

double portable_pow(double x, double y) {
    if (x == 1 || y == 0) return 1;
    if (isnan(x) || isnan(y)) return NAN;
    if (has_finite_log(-x) && y != floor(y)) return NAN;
    double size = positive_power(fabs(x), y);
    return signbit(x) && isfinite(y) && fabs(fmod(y, 2)) == 1 ? -size : size;
}
