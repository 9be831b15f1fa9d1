/* Places and rays among storeys, against the boxes that the cells stand for. */
#include "random_storeys.h"

/* Metres. A ray that comes this near the face of a box may meet it or miss it. */
#define HAIR 2e-3

static const ray_kind KINDS[] = {RAY_SIGHT, RAY_SHOT, RAY_CLOSE_SIGHT, RAY_TOUCH};

typedef struct block {
    double min[3], max[3];
} block;

static bool owns_floor(const grid *map, cell at) {
    uint8_t symbol = map->symbols[index_of(map, at)];
    return symbol != '_' && symbol != 'b';
}

/* A cell's floor and what stands on it. */
static block block_at(const storeys *all, const grid *map, cell at, double height) {
    double floor = grid_floor(map, at), side = map->cell_size;
    double ceiling = map->storey + 1 < all->count ? all->grids[map->storey + 1]->relief.z : 1e9;
    double depth = map->relief.depths ? map->relief.depths[index_of(map, at)] / 100.0
                   : map->storey      ? SLAB
                                      : 1e9;
    double top = height >= FULL_HEIGHT ? (ceiling > floor ? ceiling : 1e9)
                 : all->uneven         ? floor + height
                                       : fmin(floor + height, ceiling);
    return (block){{at.x * side, at.y * side, floor - depth},
                   {(at.x + 1) * side, (at.y + 1) * side, top}};
}

/* The shares of a ray between which it is in a block that has been grown by `margin`. */
static bool passes_through(ray line, block shape, double margin, double *enters, double *leaves) {
    double from[] = {line.from.x, line.from.y, line.from_height};
    double to[] = {line.to.x, line.to.y, line.to_height};
    *enters = 0, *leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        double low = shape.min[axis] - margin, high = shape.max[axis] + margin;
        if (max_of(from[axis], to[axis]) < low || min_of(from[axis], to[axis]) > high) return false;
        if (from[axis] == to[axis]) continue;
        double a = (low - from[axis]) / (to[axis] - from[axis]);
        double b = (high - from[axis]) / (to[axis] - from[axis]);
        *enters = max_of(*enters, min_of(a, b));
        *leaves = min_of(*leaves, max_of(a, b));
    }
    return *enters <= *leaves;
}

/* The share at which a ray first meets a block or the edge of the map; or INFINITY. */
static double slow_stop(const storeys *all, ray line, ray_kind kind, double margin) {
    const grid *lowest = all->grids[0];
    vec2 far = {lowest->width * lowest->cell_size, lowest->height * lowest->cell_size};
    double enters, leaves;
    if (!passes_through(line, (block){{0, 0, -1e9}, {far.x, far.y, 1e9}}, -margin, &enters,
                        &leaves) ||
        enters > 0)
        return 0;
    double stop = leaves < 1 ? leaves : INFINITY;
    for (int storey = 0; storey < all->count; storey++) {
        const grid *map = all->grids[storey];
        for (int i = 0; i < cell_count(map); i++) {
            cell at = nth_cell(map, i);
            block shape =
                block_at(all, map, at, max_of(ray_barrier(grid_terrain(map, at), kind), 0));
            if (owns_floor(map, at) && passes_through(line, shape, margin, &enters, &leaves))
                stop = min_of(stop, enters);
        }
    }
    return stop;
}

static double slow_thickness(const storeys *all, ray line) {
    double metres = 0, enters, leaves;
    for (int storey = 0; storey < all->count; storey++) {
        const grid *map = all->grids[storey];
        for (int i = 0; i < cell_count(map); i++) {
            cell at = nth_cell(map, i);
            if (!owns_floor(map, at)) continue;
            double height = grid_terrain(map, at)->height;
            block shape = block_at(all, map, at, height >= WALL_HEIGHT ? height : 0);
            if (passes_through(line, shape, 0, &enters, &leaves))
                metres += (leaves - enters) * vec2_distance(line.from, line.to);
            shape.min[2] = shape.max[2] = grid_floor(map, at);
            metres += passes_through(line, shape, 0, &enters, &leaves);
        }
    }
    return metres;
}

/* Between two people, mostly near one another. Some are level, upright, or begin in the ground. */
static ray random_ray(const storeys *all, random_stream *random) {
    place from = random_spot(all, random), to = random_spot(all, random);
    ray line = {place_xy(from), place_xy(to),
                .from_height = from.z + random_between(random, -0.2, 2)};
    line.to_height = to.z + random_between(random, -0.2, 2);
    if (random_below(random, 3)) line.to = vec2_lerp(line.from, line.to, 0.25);
    switch (random_below(random, 12)) {
    case 0: line.to = line.from; break;
    case 1: line.to.x = line.from.x; break;
    case 2: line.to.y = line.from.y; break;
    case 3: line.to_height = line.from_height; break;
    default: break;
    }
    return line;
}

static ray reversed(ray line) {
    return (ray){line.to, line.from, line.to_height, line.from_height};
}

static void a_ray_stops_at_the_first_floor_or_wall_that_it_meets(void **state) {
    random_stream random = random_seeded(31, 0);
    int verdicts[2] = {0};
    for (int round = 0; round < 120; round++) {
        const storeys *all = random_building(*state, &random);
        for (int i = 0; i < 40; i++) {
            ray line = random_ray(all, &random);
            if (i % 8 == 0) line.to = vec2_lerp(line.from, line.to, 6); /* often off the map */
            ray_kind kind = KINDS[random_below(&random, COUNT_OF(KINDS))];
            double soonest = slow_stop(all, line, kind, HAIR);
            double latest = slow_stop(all, line, kind, -HAIR);
            double reach = storeys_reach(all, line, kind);
            assert_true(reach >= min_of(soonest, 1) && reach <= min_of(latest, 1));
            if (isinf(soonest) != isinf(latest)) continue;
            assert_int_equal(storeys_clear(all, line, kind), isinf(latest) != 0);
            verdicts[isinf(latest) != 0]++;
        }
    }
    assert_true(verdicts[false] > 1000 && verdicts[true] > 1000);
}

/* Which lets one grid answer for a ray. There, walls that meet only at a corner are thicker than
 * their cells, so it leaves none that do. */
static void leave_only_walls(const storeys *all) {
    for (int storey = 0; storey < all->count; storey++) {
        grid *map = all->grids[storey];
        map->highest_cover = LOW_HEIGHT;
        for (int i = 0; i < cell_count(map); i++) {
            cell at = nth_cell(map, i);
            if (grid_terrain(map, at)->height >= WALL_HEIGHT)
                grid_set(map, at, at.y % 2 ? '.' : '#');
        }
    }
}

static void thickness_is_the_metres_in_walls_and_one_for_each_floor(void **state) {
    random_stream random = random_seeded(32, 0);
    int muffled = 0, free = 0;
    for (int round = 0; round < 120; round++) {
        const storeys *all = random_building(*state, &random);
        if (round % 3) leave_only_walls(all);
        for (int i = 0; i < 25; i++) {
            ray line = random_ray(all, &random);
            double metres = storeys_thickness(all, line);
            assert_near(metres, slow_thickness(all, line), HAIR);
            muffled += metres > 0;
            free += metres == 0;
        }
    }
    assert_true(muffled > 700 && free > 700);
}

static void beyond_the_map_is_wall(void **state) {
    uint8_t floor[] = "....", air[] = "____";
    floor_plan plans[] = {{{4, 1}, 0, .symbols = floor}, {{4, 1}, 3, .symbols = air}};
    const storeys *all = building_from(*state, plans, 2, 1);
    assert_near(storeys_thickness(all, (ray){{-2, 0.5}, {3, 0.5}, 1, 5}), 2, 1e-3);
    assert_near(storeys_thickness(all, (ray){{1, 0.5}, {7, 0.5}, 1, 5}), 3, 1e-3);
    assert_near(storeys_thickness(all, (ray){{-2, 0.5}, {7, 0.5}, 1, 5}), 5, 1e-3);
    assert_near(storeys_thickness(all, (ray){{-2, 3}, {7, 3}, 1, 5}), 9, 1e-3);
}

/* Where rounding would tell: on the corners, sides and middles of cells, and level with floors. */
static ray ray_on_the_lattice(const storeys *all, random_stream *random) {
    ray line = random_ray(all, random);
    double half = all->grids[0]->cell_size / 2;
    double *numbers[] = {&line.from.x, &line.from.y, &line.to.x, &line.to.y};
    for (int i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = floor(*numbers[i] / half) * half;
    line.from_height = floor(line.from_height * 4) / 4;
    line.to_height = floor(line.to_height * 4) / 4;
    return line;
}

static void every_answer_is_the_same_from_either_end(void **state) {
    random_stream random = random_seeded(33, 0);
    for (int round = 0; round < 200; round++) {
        const storeys *all = random_building(*state, &random);
        for (int i = 0; i < 200; i++) {
            ray line = (i % 4 ? ray_on_the_lattice : random_ray)(all, &random);
            ray_kind kind = KINDS[random_below(&random, COUNT_OF(KINDS))];
            assert_int_equal(storeys_clear(all, line, kind),
                             storeys_clear(all, reversed(line), kind));
            assert_true(storeys_thickness(all, line) == storeys_thickness(all, reversed(line)));
        }
    }
}

/* One storey, which is level but does not say so, and so takes no short cuts. */
static storeys *secretly_level(memory *owner, floor_plan plan) {
    size_t cells = (size_t)plan.size.x * (size_t)plan.size.y;
    plan.heights = memory_alloc(owner, cells * sizeof(int16_t));
    return building_from(owner, &plan, 1, 1);
}

static void corners_are_grazed_as_on_a_flat_level(void **state) {
    random_stream random = random_seeded(34, 0);
    for (int round = 0; round < 60; round++) {
        const storeys *all = secretly_level(*state, random_plan(*state, (cell){9, 9}, 0, &random));
        const grid *map = all->grids[0];
        for (int i = 0; i < 300; i++) {
            ray line = {grid_centre(map, random_cell(map, &random)),
                        .from_height = random_between(&random, 0, 2)};
            line.to = grid_centre(map, random_cell(map, &random));
            line.to_height = random_between(&random, 0, 2);
            ray_kind kind = KINDS[i % COUNT_OF(KINDS)];
            assert_int_equal(storeys_clear(all, line, kind), ray_clear(map, line, kind));
        }
    }
}

static void an_end_on_a_line_between_cells_is_in_the_later_one(void **state) {
    uint8_t symbols[] = "####"
                        "#..."
                        "#..."
                        "#...";
    const storeys *all = secretly_level(*state, (floor_plan){{4, 4}, .symbols = symbols});
    for (int i = 0; i < 36 * 36; i++) {
        int a = i % 36, b = i / 36;
        cell from = {2 + a % 6, 2 + a / 6}, to = {2 + b % 6, 2 + b / 6}; /* in half cells */
        ray line = {{from.x / 2.0, from.y / 2.0}, {to.x / 2.0, to.y / 2.0}, 1, 1.5};
        assert_true(storeys_clear(all, line, RAY_SIGHT));
        assert_true(storeys_reach(all, line, RAY_SIGHT) == 1);
    }
}

static void a_wild_ray_is_blocked(void **state) {
    static const double WILD[] = {NAN, INFINITY, -INFINITY, -1e300};
    random_stream random = random_seeded(35, 0);
    for (int round = 0; round < 40; round++) {
        const storeys *all = random_building(*state, &random);
        for (int i = 0; i < 4 * COUNT_OF(WILD); i++) {
            ray line = random_ray(all, &random);
            double *numbers[] = {&line.from.x, &line.from.y, &line.to.x, &line.to.y};
            *numbers[i % 4] = WILD[i / 4];
            double reach = storeys_reach(all, line, RAY_SIGHT);
            assert_false(storeys_clear(all, line, RAY_SIGHT));
            assert_true(reach >= 0 && reach < 1e-6);
            assert_true(storeys_thickness(all, line) > 1e6);
        }
    }
}

/* Where a body's feet have to be, at the least, for it to count as on a cell. */
static double threshold_of(const grid *map, cell at) {
    bool in_wall = map->relief.depths && grid_terrain(map, at)->blocks_movement;
    return grid_floor(map, at) - (in_wall ? map->relief.depths[index_of(map, at)] * 0.01 : 0);
}

static void a_place_is_on_the_highest_floor_within_a_step_or_else_the_lowest(void **state) {
    random_stream random = random_seeded(36, 0);
    int on_top = 0, beneath_all = 0;
    for (int round = 0; round < 200; round++) {
        const storeys *all = random_building(*state, &random);
        for (int i = 0; i < 100; i++) {
            place at = random_spot(all, &random);
            at.z = i == 0 ? -INFINITY : at.z + (i % 2 ? 0 : random_between(&random, -2, 2));
            cell under = grid_cell_at(all->grids[0], place_xy(at));
            double highest = -INFINITY, lowest = INFINITY;
            for (int storey = 0; storey < all->count; storey++) {
                if (!owns_floor(all->grids[storey], under)) continue;
                double z = threshold_of(all->grids[storey], under);
                lowest = min_of(lowest, z);
                if (z <= at.z + STEP_HEIGHT) highest = max_of(highest, z);
            }
            const grid *found = storeys_at(all, at);
            assert_ptr_equal(found, all->grids[found->storey]);
            if (isinf(lowest)) continue;
            assert_true(owns_floor(found, under));
            assert_near(threshold_of(found, under), isinf(highest) ? lowest : highest, 1e-9);
            on_top += highest > lowest;
            beneath_all += isinf(highest) != 0;
        }
    }
    assert_true(on_top > 1000 && beneath_all > 1000);
}

static void with_no_floor_a_place_goes_by_the_heights_of_the_storeys(void **state) {
    uint8_t air[] = "_";
    floor_plan plans[] = {{{1, 1}, -3, .symbols = air}, {{1, 1}, 2, .symbols = air}};
    const storeys *all = building_from(*state, plans, 2, 1);
    const double xs[] = {0.5, -7, 1e300, NAN};
    for (int i = 0; i < COUNT_OF(xs); i++) {
        assert_int_equal(storeys_at(all, (place){xs[i], 0.5, -50})->storey, 0);
        assert_int_equal(storeys_at(all, (place){xs[i], 0.5, 1.4})->storey, 0);
        assert_int_equal(storeys_at(all, (place){xs[i], 0.5, 1.5})->storey, 1);
        assert_non_null(storeys_at(all, (place){xs[i], 0.5, NAN}));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(a_ray_stops_at_the_first_floor_or_wall_that_it_meets),
        TEST_WITH_MEMORY(thickness_is_the_metres_in_walls_and_one_for_each_floor),
        TEST_WITH_MEMORY(beyond_the_map_is_wall),
        TEST_WITH_MEMORY(every_answer_is_the_same_from_either_end),
        TEST_WITH_MEMORY(corners_are_grazed_as_on_a_flat_level),
        TEST_WITH_MEMORY(an_end_on_a_line_between_cells_is_in_the_later_one),
        TEST_WITH_MEMORY(a_wild_ray_is_blocked),
        TEST_WITH_MEMORY(a_place_is_on_the_highest_floor_within_a_step_or_else_the_lowest),
        TEST_WITH_MEMORY(with_no_floor_a_place_goes_by_the_heights_of_the_storeys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
