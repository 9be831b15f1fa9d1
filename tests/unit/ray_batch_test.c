/* Batches and vector code, against the portable code one ray at a time. ray_test.c checks that in
 * turn against asking every cell. */
#include "grid/ray_glance.h"
#include "random_maps.h"

enum { MOST_RAYS = 200 };

/* Returns how many of the rays are clear. */
static int check_rays(grid *map, const ray *lines, int count, ray_kind kind) {
    bool vectors = map->use_vectors, expected[MOST_RAYS], clear[MOST_RAYS];
    int total = 0;
    map->use_vectors = false;
    for (int i = 0; i < count; i++)
        total += expected[i] = ray_clear(map, lines[i], kind);
    ray_clear_batch(map, lines, count, kind, clear);
    assert_memory_equal(clear, expected, (size_t)count);

    map->use_vectors = vectors;
    ray_clear_batch(map, lines, count, kind, clear);
    assert_memory_equal(clear, expected, (size_t)count);
    for (int i = 0; i < count; i++)
        assert_int_equal(ray_clear(map, lines[i], kind), expected[i]);
    return total;
}

/* A place within a cell: its centre, an edge, a few lattice points from either, or anywhere. */
static double awkward_share(random_stream *random) {
    double nudge = (random_below(random, 41) - 20.0) / (2 * LATTICE);
    double shares[] = {0.5, 0, nudge, 0.5 + nudge, 0.25, random_unit(random)};
    return shares[random_below(random, COUNT_OF(shares))];
}

static double awkward_height(random_stream *random) {
    static const double HEIGHTS[] = {LOW_HEIGHT, 0,        -1,        FULL_HEIGHT,
                                     1e308,      INFINITY, -INFINITY, NAN};
    if (random_below(random, 8)) return random_between(random, 0.7, 2);
    return HEIGHTS[random_below(random, COUNT_OF(HEIGHTS))];
}

/* Often straight, diagonal or of no length. */
static cell awkward_step(random_stream *random, int longest) {
    int a = random_below(random, 2 * longest + 1) - longest;
    int b = random_below(random, 2 * longest + 1) - longest;
    cell steps[] = {{a, 0}, {0, a}, {a, a}, {a, -a}, {a, a / 3}, {a % 2, b % 2}, {a, b}, {a, b}};
    return steps[random_below(random, COUNT_OF(steps))];
}

static vec2 awkward_point(const grid *map, cell at, bool centred, random_stream *random) {
    static const double NOWHERE[] = {NAN, INFINITY, -INFINITY, 1e300, 65536, -1e-320, -0.0};
    if (centred) return grid_centre(map, at);
    double x = at.x + awkward_share(random), y = at.y + awkward_share(random);
    if (random_below(random, 50) == 0)
        *(random_below(random, 2) ? &x : &y) = NOWHERE[random_below(random, COUNT_OF(NOWHERE))];
    return vec2_scale((vec2){x, y}, map->cell_size);
}

static ray awkward_ray(const grid *map, random_stream *random) {
    cell from = random_cell(map, random), to = random_cell(map, random);
    if (random_below(random, 3)) {
        cell step = awkward_step(random, min_int(map->width, map->height));
        to = (cell){from.x + step.x, from.y + step.y};
    }
    bool centred = random_below(random, 3) == 0;
    ray line;
    line.from = awkward_point(map, from, centred, random);
    line.to = awkward_point(map, to, centred, random);
    line.from_height = awkward_height(random);
    line.to_height = awkward_height(random);
    return line;
}

static int check_awkward_rays(grid *map, int batches, random_stream *random) {
    int clear = 0;
    for (int batch = 0; batch < batches; batch++) {
        ray lines[MOST_RAYS];
        int count = random_below(random, MOST_RAYS + 1);
        for (int i = 0; i < count; i++)
            lines[i] = awkward_ray(map, random);
        clear += check_rays(map, lines, count, batch % 2 ? RAY_SHOT : RAY_SIGHT);
    }
    return clear;
}

static void scatter(grid *map, int obstacles, random_stream *random) {
    for (int i = 0; i < obstacles; i++) {
        cell at = random_cell(map, random);
        grid_set(map, at, random_obstacle(random));
    }
}

static void awkward_rays_get_the_same_answers_every_way(void **state) {
    random_stream random = random_seeded(11, 0);
    int clear = 0;
    for (int round = 0; round < 300; round++)
        clear += check_awkward_rays(random_map(*state, &random), 20, &random);
    assert_in_range(clear, 50000, 400000);
}

static void long_rays_get_the_same_answers_every_way(void **state) {
    random_stream random = random_seeded(12, 0);
    const cell sizes[] = {
        {90, 90}, {300, 200}, {GRID_LARGEST_SIDE, 40}, {GRID_LARGEST_SIDE, GRID_LARGEST_SIDE}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        grid *map = open_map(*state, sizes[i].x, sizes[i].y);
        scatter(map, 2 * min_int(sizes[i].x, sizes[i].y), &random);
        assert_in_range(check_awkward_rays(map, 600, &random), 5000, 40000);
        grid_destroy(map);
    }
}

static void any_cell_size_and_legend_will_do(void **state) {
    /* A curtain hides everything and stops no shot. */
    static const terrain LEGEND[256] = {['#'] = {.stops_shots = true, .height = FULL_HEIGHT},
                                        ['='] = {.stops_shots = true, .height = 1.5},
                                        ['"'] = {.height = 0.8},
                                        ['o'] = {.height = FULL_HEIGHT}};
    enum { SIDE = 50 };
    static const uint8_t FLOOR[SIDE * SIDE];
    static const double CELL_SIZES[] = {0.1, 0.3, 1, 1.7, 10};
    random_stream random = random_seeded(13, 0);
    for (int i = 0; i < COUNT_OF(CELL_SIZES); i++) {
        grid *map =
            grid_create(*state, &(grid_def){SIDE, SIDE, CELL_SIZES[i], FLOOR, .legend = LEGEND});
        scatter(map, 2 * SIDE, &random);
        assert_true(check_awkward_rays(map, 200, &random) > 1000);
    }
}

static void answers_follow_cells_that_change(void **state) {
    random_stream random = random_seeded(14, 0);
    grid *map = open_map(*state, 40, 35);
    for (int round = 0; round < 300; round++) {
        scatter(map, 5, &random);
        for (int i = 0; i < 100; i++)
            grid_set(map, random_cell(map, &random), '.');
        check_awkward_rays(map, 4, &random);
    }
}

/* Or else they would be right, but no quicker. */
static void vectors_leave_few_usual_rays_in_doubt(void **state) {
    random_stream random = random_seeded(15, 0);
    grid *map = open_map(*state, 60, 60);
    scatter(map, 100, &random);
    if (!map->use_vectors) skip();
#if VECTORS_BUILT
    int doubtful = 0;
    for (int i = 0; i < 10000; i++) {
        ray line = {.from_height = 1.6, .to_height = 1.3};
        line.from =
            i % 2 ? random_point(map, &random) : grid_centre(map, random_cell(map, &random));
        line.to = grid_centre(map, random_cell(map, &random));
        doubtful += ray_glance_batch(map, &line, 1).doubtful != 0;
    }
    assert_in_range(doubtful, 0, 30);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(awkward_rays_get_the_same_answers_every_way),
        TEST_WITH_MEMORY(long_rays_get_the_same_answers_every_way),
        TEST_WITH_MEMORY(any_cell_size_and_legend_will_do),
        TEST_WITH_MEMORY(answers_follow_cells_that_change),
        TEST_WITH_MEMORY(vectors_leave_few_usual_rays_in_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
