/* The plain C that stands in for gcc's builtins, against loops over single bits. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/random.h"

#undef __GNUC__
#include "base/bits.h"

static void ones_are_found_and_counted(void **state) {
    (void)state;
    random_stream random = random_seeded(1, 0);
    for (int low = 0; low < 64; low++) {
        for (int high = low; high < 64; high++) {
            uint64_t bits = (random_bits(&random) & lowest_bits(high - low + 1)) << low;
            bits |= (uint64_t)1 << low | (uint64_t)1 << high;
            int count = 0;
            for (int i = 0; i < 64; i++)
                count += (int)(bits >> i & 1);
            assert_int_equal(lowest_bit(bits), low);
            assert_int_equal(highest_bit(bits), high);
            assert_int_equal(count_bits(bits), count);
        }
    }
}

static void the_first_byte_is_the_lowest(void **state) {
    (void)state;
    const uint8_t bytes[] = {1, 2, 3, 4, 5, 6, 7, 8};
    uint8_t stored[sizeof bytes];
    store_bits(stored, 0x0807060504030201);
    assert_memory_equal(stored, bytes, sizeof bytes);
    assert_true(load_bits(bytes) == 0x0807060504030201);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ones_are_found_and_counted),
        cmocka_unit_test(the_first_byte_is_the_lowest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
