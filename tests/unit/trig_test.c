#include "base/array.h"
#include "base/hash.h"
#include "base/random.h"
#include "base/trig.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

enum { SAMPLES = 40000, ALLOWED_ULPS = 4 };

static const struct {
    const char *name;
    double (*ours)(double), (*libm)(double);
    double reach;
} FUNCTIONS[] = {
    {"sin", portable_sin, sin, 20},   {"cos", portable_cos, cos, 20},
    {"tan", portable_tan, tan, 20},   {"asin", portable_asin, asin, 1},
    {"acos", portable_acos, acos, 1}, {"exp", portable_exp, exp, 750},
    {"log", portable_log, log, 3},
};

static void check(const char *name, double x, double y, double ours, double libm) {
    if (isnan(ours) && isnan(libm)) return;
    double ulp = fabs(libm) - nextafter(fabs(libm), 0);
    bool near = ours == libm || (isfinite(libm) && fabs(ours - libm) <= ALLOWED_ULPS * ulp);
    if (!near || !signbit(ours) != !signbit(libm))
        fail_msg("%s(%a, %a) is %a, not %a", name, x, y, ours, libm);
}

static void check_all(double x, double y) {
    for (int i = 0; i < COUNT_OF(FUNCTIONS); i++)
        check(FUNCTIONS[i].name, x, 0, FUNCTIONS[i].ours(x), FUNCTIONS[i].libm(x));
    check("atan2", x, y, portable_atan2(x, y), atan2(x, y));
    check("pow", x, y, portable_pow(x, y), pow(x, y));
}

static void agrees_with_libm_on_ordinary_arguments(void **state) {
    (void)state;
    random_stream dice = {1};
    for (int n = 0; n < SAMPLES; n++) {
        double x = random_between(&dice, -1, 1), y = random_between(&dice, -1, 1);
        for (int i = 0; i < COUNT_OF(FUNCTIONS); i++) {
            double at = x * FUNCTIONS[i].reach;
            check(FUNCTIONS[i].name, at, 0, FUNCTIONS[i].ours(at), FUNCTIONS[i].libm(at));
        }
        check_all(x, y);
        check_all(1 + x / 2, y * 2000);
        check_all(x * 4, floor(y * 600));
    }
}

static void agrees_with_libm_at_every_magnitude(void **state) {
    (void)state;
    random_stream dice = {2};
    for (int n = 0; n < SAMPLES; n++) {
        double x = random_between(&dice, -1, 1), y = random_between(&dice, -1, 1);
        x = ldexp(x, random_below(&dice, 2100) - 1075);
        check_all(x, y);
        check_all(x, ldexp(y, random_below(&dice, 2100) - 1075));
    }
}

static void stays_accurate_beside_multiples_of_a_quarter_turn(void **state) {
    (void)state;
    for (int n = 0; n < SAMPLES; n++) {
        check_all(n * (PI / 2), 1);
        check_all(n * 23 * (PI / 2), 1);
    }
}

static void treats_special_values_as_c_does(void **state) {
    (void)state;
    static const double SPECIAL[] = {0,    DBL_TRUE_MIN, DBL_MIN, 0.5,     1,        2,  3,
                                     1023, 0x1p20,       0x1p53,  DBL_MAX, INFINITY, NAN};
    for (int i = 0; i < 2 * COUNT_OF(SPECIAL); i++)
        for (int j = 0; j < 2 * COUNT_OF(SPECIAL); j++)
            check_all(i % 2 ? -SPECIAL[i / 2] : SPECIAL[i / 2],
                      j % 2 ? -SPECIAL[j / 2] : SPECIAL[j / 2]);
}

static void is_exact_where_people_expect_it(void **state) {
    (void)state;
    assert_true(portable_sin(0) == 0 && portable_cos(0) == 1);
    assert_true(portable_sin(PI / 2) == 1 && portable_cos(PI) == -1);
    assert_true(portable_atan2(1, 1) == PI / 4 && portable_atan2(1, 0) == PI / 2);
    assert_true(portable_atan2(0, -1) == PI && portable_atan2(1, -1) == 3 * PI / 4);
    assert_true(portable_exp(0) == 1 && portable_log(1) == 0 && portable_log(portable_exp(1)) == 1);
    assert_true(portable_pow(10, -2) == 0.01 && portable_pow(16, 0.25) == 2);
    for (int base = 2; base < 100; base++) {
        int64_t power = 1;
        for (int n = 0; power < INT64_C(1) << 53; n++, power *= base) {
            assert_true(portable_pow(base, n) == (double)power);
            assert_true(portable_log_base((double)power, base) == n);
        }
    }
}

/* Recordings depend on these bits. */
static void gives_the_same_bits_everywhere(void **state) {
    (void)state;
    assert_true(portable_sin(1) == 0x1.aed548f090ceep-1);
    assert_true(portable_cos(1e22) == 0x1.0be2cef01c8f4p-1);
    assert_true(portable_exp(1) == 0x1.5bf0a8b145769p+1);
    random_stream dice = {3};
    uint64_t hash = HASH_START;
    for (int n = 0; n < 2000; n++) {
        double x = random_unit(&dice), y = random_between(&dice, -9, 9);
        double results[] = {portable_sin(y),  portable_cos(y),      portable_tan(y),
                            portable_asin(x), portable_acos(x),     portable_exp(y),
                            portable_log(x),  portable_atan2(x, y), portable_pow(x, y)};
        uint8_t bytes[sizeof results];
        hash = hash_bytes(hash, memcpy(bytes, results, sizeof bytes), sizeof bytes);
    }
    assert_int_equal(hash, 0xe98348bf4dbd5401U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_libm_on_ordinary_arguments),
        cmocka_unit_test(agrees_with_libm_at_every_magnitude),
        cmocka_unit_test(stays_accurate_beside_multiples_of_a_quarter_turn),
        cmocka_unit_test(treats_special_values_as_c_does),
        cmocka_unit_test(is_exact_where_people_expect_it),
        cmocka_unit_test(gives_the_same_bits_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
