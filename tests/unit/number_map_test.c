#include "base/number_map.h"
#include "random_maps.h"

enum { KEYS = 3000 };

static void values_last_as_it_grows_and_until_it_is_reset(void **state) {
    number_map map = {.memory = *state};
    for (int shift = 0; shift <= 20; shift += 4) {
        number_map_reset(&map, shift);
        for (uint32_t i = 0; i < KEYS; i++) {
            uint32_t *slot = number_map_slot(&map, i << shift);
            assert_int_equal(*slot, NUMBER_UNSET);
            *slot = i;
        }
        for (uint32_t i = 0; i < KEYS; i++)
            assert_int_equal(*number_map_slot(&map, i << shift), i);
    }
}

static void it_grows_into_reserved_room_without_allocating(void **state) {
    memory *owner = *state;
    for (uint32_t keys = 1; keys < 70; keys++) {
        number_map map = {.memory = owner};
        number_map_reset(&map, 0);
        number_map_reserve(&map, (int)keys);
        size_t used = owner->used;
        for (uint32_t i = 0; i < 2 * keys; i++)
            *number_map_slot(&map, i % keys) = i;
        assert_int_equal(owner->used, used);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(values_last_as_it_grows_and_until_it_is_reset),
        TEST_WITH_MEMORY(it_grows_into_reserved_room_without_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
