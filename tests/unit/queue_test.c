#include "base/bucket_queue.h"
#include "base/heap.h"
#include "random_maps.h"

enum { ITEMS = 200, ABSENT = -1 };

static int slow_first(const int64_t keys[ITEMS]) {
    int first = ABSENT;
    for (int item = 0; item < ITEMS; item++)
        if (keys[item] != ABSENT && (first == ABSENT || keys[item] <= keys[first])) first = item;
    return first;
}

static void heap_gives_the_lowest_key_and_then_the_highest_item(void **state) {
    random_stream random = random_seeded(1, 0);
    heap queue = {.memory = *state};
    for (int round = 0; round < 20; round++) {
        int64_t keys[ITEMS];
        for (int item = 0; item < ITEMS; item++)
            keys[item] = ABSENT;
        heap_clear(&queue);

        for (int i = 0; i < 2000; i++) {
            int first = slow_first(keys);
            assert_int_equal(heap_is_empty(&queue), first == ABSENT);
            if (first != ABSENT && random_below(&random, 30) < round) {
                heap_entry entry = heap_pop(&queue);
                assert_int_equal(entry.item, first);
                assert_int_equal(entry.key, keys[first]);
                keys[first] = ABSENT;
            } else {
                int item = random_below(&random, ITEMS), key = random_below(&random, 40);
                heap_offer(&queue, item, key);
                if (keys[item] == ABSENT || key < keys[item]) keys[item] = key;
            }
        }
    }
}

static void bucket_queue_gives_the_lowest_key_however_far_apart_they_lie(void **state) {
    random_stream random = random_seeded(2, 0);
    bucket_queue queue = {.memory = *state};
    for (int round = 0; round < 300; round++) {
        int64_t keys[ITEMS], last = round;
        for (int item = 0; item < ITEMS; item++)
            keys[item] = ABSENT;
        bucket_queue_clear(&queue, last);

        for (int item = 0; item < ITEMS;) {
            int first = slow_first(keys);
            assert_int_equal(bucket_queue_is_empty(&queue), first == ABSENT);
            if (first != ABSENT && random_below(&random, 2)) {
                int taken = bucket_queue_pop(&queue);
                last = keys[first];
                assert_int_equal(keys[taken], last);
                keys[taken] = ABSENT;
            } else {
                keys[item] = last + ((int64_t)random_below(&random, 1000) << round % 30);
                bucket_queue_push(&queue, item, keys[item]);
                item++;
            }
        }
    }
}

static void bucket_queue_reuses_its_storage(void **state) {
    memory *owner = *state;
    bucket_queue queue = {.memory = owner};
    bucket_queue_clear(&queue, 0);
    bucket_queue_push(&queue, 0, 0);
    size_t used = owner->used;
    for (int key = 1; key < 10000; key++)
        bucket_queue_push(&queue, bucket_queue_pop(&queue), key);
    assert_int_equal(owner->used, used);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(heap_gives_the_lowest_key_and_then_the_highest_item),
        TEST_WITH_MEMORY(bucket_queue_gives_the_lowest_key_however_far_apart_they_lie),
        TEST_WITH_MEMORY(bucket_queue_reuses_its_storage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
