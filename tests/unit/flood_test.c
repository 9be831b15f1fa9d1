#include "grid/flood.h"
#include "random_maps.h"

static void check_order(const flood *spread, int reached, double cell_size) {
    int count = flood_count(spread);
    assert_int_equal(count, reached);
    double farthest = 0;
    for (int i = 0; i < count; i++) {
        assert_true(flood_distance(spread, flood_node(spread, i)) < INFINITY);
        farthest = max_of(farthest, flood_distance(spread, flood_node(spread, i)));
        assert_true(flood_distance(spread, flood_node(spread, i)) > farthest - cell_size);
    }
}

static void a_flood_finds_each_distance_in_range_nearest_first(void **state) {
    static const double RANGES[] = {INFINITY, 0, 3, 12, 40};
    random_stream random = random_seeded(18, 0);
    flood *spread = flood_create(*state);
    for (int round = 0; round < 200; round++) {
        grid *map = round % 25 ? random_map(*state, &random) : random_blocks(*state, 130, &random);
        ways over = flat_ways(map, radius_across(map, round % 4 ? 1 : 2));
        cell origin = random_cell(map, &random);
        const double *distances = slow_distances(map, over.net->layers[0], origin, NULL);

        for (int r = 0; r < COUNT_OF(RANGES); r++) {
            flood_run(spread, over, flat_node(origin), RANGES[r]);
            int reached = 0;
            for (int i = 0; i < cell_count(map); i++) {
                double distance = flood_distance(spread, flat_node(nth_cell(map, i)));
                assert_int_equal(distance < INFINITY, distances[i] < RANGES[r] + 1e-6);
                if (distance == INFINITY) continue;
                assert_near(distance, distances[i], distances[i] * 1e-5);
                reached++;
            }
            check_order(spread, reached, map->cell_size);
        }
    }
}

static void nothing_is_reached_off_the_map_or_from_there(void **state) {
    ways over = flat_ways(open_map(*state, 4, 4), 0.3);
    flood *spread = flood_create(*state);
    assert_true(flood_distance(spread, (foothold){{0, 0}, 0}) == INFINITY);
    flood_run(spread, over, (foothold){{0, 0}, 0}, INFINITY);
    assert_true(flood_distance(spread, (foothold){{-1, 0}, 0}) == INFINITY);
    assert_true(flood_distance(spread, (foothold){{0, 4000}, 0}) == INFINITY);
    flood_run(spread, over, (foothold){{-7, 0}, 0}, INFINITY);
    check_order(spread, 0, 1);
}

static void a_local_flood_on_a_huge_map_takes_little_work_and_memory(void **state) {
    memory *owner = *state;
    ways over = flat_ways(open_map(owner, 2048, 2048), 0.3);
    size_t used = owner->used;
    flood *spread = flood_create(owner);
    assert_in_range(flood_run(spread, over, (foothold){{1000, 1000}, 0}, 10), 1, 1000);
    assert_in_range(owner->used - used, 1, 100000);

    used = owner->used;
    flood_run(spread, over, (foothold){{40, 1960}, 0}, 10);
    assert_int_equal(owner->used, used);
}

static void an_endless_range_in_a_small_room_takes_little_memory(void **state) {
    memory *owner = *state;
    grid *map = open_map(owner, 1024, 1024);
    for (int i = 0; i <= 10; i++) {
        grid_set(map, (cell){i, 10}, '#');
        grid_set(map, (cell){10, i}, '#');
    }
    ways over = flat_ways(map, 0.3);
    size_t used = owner->used;
    flood *spread = flood_create(owner);
    flood_run(spread, over, (foothold){{5, 5}, 0}, INFINITY);
    check_order(spread, 100, 1);
    assert_in_range(owner->used - used, 1, 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(a_flood_finds_each_distance_in_range_nearest_first),
        TEST_WITH_MEMORY(nothing_is_reached_off_the_map_or_from_there),
        TEST_WITH_MEMORY(a_local_flood_on_a_huge_map_takes_little_work_and_memory),
        TEST_WITH_MEMORY(an_endless_range_in_a_small_room_takes_little_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
