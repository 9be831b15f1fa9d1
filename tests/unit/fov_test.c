#include "grid/fov.h"
#include "grid/ray.h"
#include "random_maps.h"

/* One ray, above all low cover. Rays are symmetric, so a view that agrees with them is too. */
static bool slow_in_view(const grid *map, cell origin, cell at, double radius) {
    ray line = {grid_centre(map, origin), grid_centre(map, at), 2, 2};
    return vec2_distance_squared(line.from, line.to) <= radius * radius &&
           ray_clear(map, line, RAY_SIGHT);
}

static int check_view(fov *view, const grid *map, cell origin, double radius) {
    const bit_window *seen = fov_cast(view, map, origin, radius);
    int count = 0;
    for (cell at = {0, -1}; at.y <= map->height; at.y++) {
        for (at.x = -1; at.x <= map->width; at.x++) {
            assert_int_equal(bit_window_has(seen, at), slow_in_view(map, origin, at, radius));
            count += bit_window_has(seen, at);
        }
    }
    return count;
}

static void a_view_holds_just_the_cells_that_rays_reach(void **state) {
    static const double RADII[] = {0, 1, 2.5, 5, 13, 40, 100, INFINITY};
    random_stream random = random_seeded(6, 0);
    fov *view = fov_create(*state);
    int seen = 0;
    for (int round = 0; round < 150; round++) {
        const grid *map = random_map(*state, &random);
        for (int i = 0; i < COUNT_OF(RADII); i++)
            seen += check_view(view, map, random_cell(map, &random), RADII[i]);
    }
    assert_true(seen > 50000);
}

static void a_view_stays_exact_across_the_largest_map(void **state) {
    random_stream random = random_seeded(7, 0);
    fov *view = fov_create(*state);
    const cell sizes[] = {{GRID_LARGEST_SIDE, 12}, {12, GRID_LARGEST_SIDE}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        grid *map = open_map(*state, sizes[i].x, sizes[i].y);
        for (int wall = 0; wall < 12; wall++)
            grid_set(map, random_cell(map, &random), '#');
        assert_true(check_view(view, map, (cell){3, 3}, INFINITY) > 5000);
    }
}

static void a_view_stays_exact_in_wide_open_ground(void **state) {
    random_stream random = random_seeded(9, 0);
    fov *view = fov_create(*state);
    for (int round = 0; round < 30; round++) {
        grid *map = open_map(*state, 256, 130);
        for (int wall = 0; wall < 10 * round; wall++)
            grid_set(map, random_cell(map, &random), '#');
        check_view(view, map, random_cell(map, &random), random_between(&random, 28, 200));
        grid_destroy(map);
    }
}

static void a_low_view_holds_just_the_cells_that_low_rays_reach(void **state) {
    random_stream random = random_seeded(10, 0);
    fov *view = fov_create(*state);
    for (int round = 0; round < 200; round++) {
        grid *map = random_map(*state, &random);
        map->use_vectors &= round % 2;
        cell origin = random_cell(map, &random);
        ray line = {.from = grid_centre(map, origin), .from_height = 1.6};
        line.to_height = random_between(&random, 0.5, 1.3);
        const bit_window *seen =
            fov_cast_low(view, map, origin, INFINITY, line.from_height, line.to_height);
        for (int i = 0; i < cell_count(map); i++) {
            line.to = grid_centre(map, nth_cell(map, i));
            assert_int_equal(bit_window_has(seen, nth_cell(map, i)),
                             ray_clear(map, line, RAY_SIGHT));
        }
    }
}

static void a_view_costs_the_same_on_a_huge_map(void **state) {
    memory *owner = *state;
    const grid *small = open_map(owner, 100, 100), *huge = open_map(owner, 2000, 2000);
    fov *view = fov_create(owner);
    fov_cast(view, small, (cell){50, 50}, 40);
    int64_t work = fov_work(view);
    size_t used = owner->used;
    fov_cast(view, huge, (cell){1010, 1010}, 40);
    assert_int_equal(fov_work(view), work);
    assert_int_equal(owner->used, used);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(a_view_holds_just_the_cells_that_rays_reach),
        TEST_WITH_MEMORY(a_view_stays_exact_across_the_largest_map),
        TEST_WITH_MEMORY(a_view_stays_exact_in_wide_open_ground),
        TEST_WITH_MEMORY(a_low_view_holds_just_the_cells_that_low_rays_reach),
        TEST_WITH_MEMORY(a_view_costs_the_same_on_a_huge_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
