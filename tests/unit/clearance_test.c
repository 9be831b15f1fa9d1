#include "grid/clearance.h"
#include "random_maps.h"

static double distance_to_line(vec2 point, vec2 from, vec2 to) {
    vec2 way = vec2_sub(to, from);
    double share = vec2_dot(vec2_sub(point, from), way) / fmax(vec2_dot(way, way), 1e-300);
    return vec2_distance(point, vec2_lerp(from, to, clamp(share, 0, 1)));
}

static bool parts(vec2 from, vec2 to, vec2 a, vec2 b) {
    vec2 way = vec2_sub(to, from);
    return vec2_cross(way, vec2_sub(a, from)) * vec2_cross(way, vec2_sub(b, from)) < 0;
}

static double distance_between_lines(vec2 a, vec2 b, vec2 c, vec2 d) {
    if (parts(a, b, c, d) && parts(c, d, a, b)) return 0;
    return fmin(fmin(distance_to_line(a, c, d), distance_to_line(b, c, d)),
                fmin(distance_to_line(c, a, b), distance_to_line(d, a, b)));
}

/* How near the line comes to any side of any solid cell. */
static double slow_room(const grid *map, vec2 from, vec2 to) {
    static const vec2 CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    if (grid_solid(map, grid_cell_at(map, from))) return 0;
    double room = INFINITY;
    for (cell at = {0, -1}; at.y <= map->height; at.y++) {
        for (at.x = -1; at.x <= map->width; at.x++) {
            for (int side = 0; side < 4 && grid_solid(map, at); side++) {
                vec2 a = vec2_scale(vec2_add((vec2){at.x, at.y}, CORNERS[side]), map->cell_size);
                vec2 b =
                    vec2_scale(vec2_add((vec2){at.x, at.y}, CORNERS[side + 1]), map->cell_size);
                room = fmin(room, distance_between_lines(from, to, a, b));
            }
        }
    }
    return room;
}

static void a_circle_fits_and_slides_just_when_there_is_room(void **state) {
    random_stream random = random_seeded(9, 0);
    int roomy = 0;
    for (int round = 0; round < 60; round++) {
        const grid *map = random_map(*state, &random);
        for (int i = 0; i < 30; i++) {
            vec2 from = random_point(map, &random), far = random_point(map, &random);
            vec2 to = vec2_lerp(from, far, i % 2 ? 1 : 0.05);
            double still = slow_room(map, from, from), moving = slow_room(map, from, to);
            assert_false(circle_fits(map, from, still + 1e-4));
            assert_false(circle_can_slide(map, from, to, moving + 1e-4));
            if (still > 1e-3) assert_true(circle_fits(map, from, still));
            if (moving > 1e-3) assert_true(circle_can_slide(map, from, to, moving));
            roomy += moving > 1e-3;
        }
    }
    assert_true(roomy > 500);
}

/* Paths run between the middles of cells, so their lines often just touch a wall or a corner. */
static void a_circle_that_only_grazes_walls_can_slide(void **state) {
    random_stream random = random_seeded(23, 0);
    int grazes = 0;
    for (int round = 0; round < 40; round++) {
        const grid *map = random_map(*state, &random);
        for (int i = 0; i < 25; i++) {
            cell start = random_cell(map, &random), end = start;
            int run = 1 + random_below(&random, 30);
            end.x += run * (random_below(&random, 3) - 1);
            end.y += run * (random_below(&random, 3) - 1);
            vec2 from = grid_centre(map, start), to = grid_centre(map, end);
            double room = grid_contains(map, end) ? slow_room(map, from, to) : 0;
            assert_false(circle_can_slide(map, from, to, room + 1e-5));
            if (room > 0) assert_true(circle_can_slide(map, from, to, room));
            grazes += room > 0;
        }
    }
    assert_true(grazes > 100);
}

/* Rounding has the most rows to build up over, and nearly level lines the longest rows. */
static void a_slide_across_the_largest_map_is_as_exact_as_a_short_one(void **state) {
    enum { SIDE = GRID_LARGEST_SIDE, EDGE = 10 };
    random_stream random = random_seeded(24, 0);
    grid *map = open_map(*state, SIDE, SIDE);
    int grazes = 0;
    for (int i = 0; i < 300; i++) {
        vec2 from = {EDGE, EDGE}, to = {SIDE - EDGE, EDGE};
        to.y += random_unit(&random) * (i % 3 ? SIDE - 2 * EDGE : 3);
        cell rock = grid_cell_at(map, vec2_lerp(from, to, random_unit(&random)));
        rock.y += random_below(&random, 2) ? 3 : -3;
        double room = INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            cell at = {rock.x + corner % 2, rock.y + corner / 2};
            room = fmin(room, distance_to_line((vec2){at.x, at.y}, from, to));
        }
        if (rock.x <= EDGE || rock.x >= SIDE - EDGE - 1) continue;
        grid_set(map, rock, '#');
        assert_true(circle_can_slide(map, from, to, room));
        assert_true(circle_can_slide(map, to, from, room));
        assert_false(circle_can_slide(map, from, to, room + 1e-5));
        assert_false(circle_can_slide(map, to, from, room + 1e-5));
        grid_set(map, rock, '.');
        grazes++;
    }
    assert_true(grazes > 250);
}

static void a_moved_circle_still_fits_and_has_passed_through_no_wall(void **state) {
    random_stream random = random_seeded(10, 0);
    int moves = 0;
    for (int round = 0; round < 400; round++) {
        grid *map = random_map(*state, &random);
        const nav *layer = nav_for(map, 0);
        double radius = map->cell_size * random_below(&random, 8) / 10;
        cell home = random_cell(map, &random);
        vec2 at = grid_centre(map, home);
        if (!circle_fits(map, at, radius)) continue;

        for (int i = 0; i < 300; i++) {
            vec2 way = vec2_unit(vec2_sub(random_point(map, &random), at));
            double step = i % 3 ? random_unit(&random) : 500;
            vec2 moved = circle_move(map, at, vec2_along(at, way, step), radius);
            assert_true(circle_fits(map, moved, radius));
            assert_true(nav_connected(layer, home, grid_cell_at(map, moved)));
            assert_true(vec2_distance(at, moved) <= step + 1e-9);
            moves += vec2_distance(at, moved) > 0;
            at = moved;
        }
    }
    assert_true(moves > 40000);
}

static void a_circle_slides_along_a_wall_without_catching_on_its_seams(void **state) {
    const grid *map = drawn_map(*state, 12,
                                "############"
                                "............"
                                "............");
    vec2 at = {0.5, 1.5};
    for (int i = 0; i < 200; i++)
        at = circle_move(map, at, vec2_add(at, (vec2){0.05, -0.03}), 0.3);
    assert_near(at.x, 10.5, 1e-9);
    assert_near(at.y, 1.3, 1e-6);

    at = circle_move(map, at, (vec2){50, -9}, 0.3);
    assert_near(at.x, 11.7, 1e-6);
    assert_near(at.y, 1.3, 1e-6);
}

static void a_circle_passes_a_gap_of_its_own_width_but_no_narrower(void **state) {
    const grid *map = drawn_map(*state, 7,
                                "...#..."
                                "......."
                                "...#...");
    vec2 from = {1, 1.5}, to = {6, 1.5};
    assert_true(circle_can_slide(map, from, to, 0.5));
    assert_near(circle_move(map, from, to, 0.5).x, 6, 0);
    assert_false(circle_can_slide(map, from, to, 0.501));
    assert_true(circle_move(map, from, to, 0.501).x < 3);
}

static void a_speck_cannot_slip_between_walls_that_touch(void **state) {
    const grid *map = drawn_map(*state, 2,
                                ".#"
                                "#.");
    assert_false(circle_can_slide(map, (vec2){0.5, 0.5}, (vec2){1.5, 1.5}, 0));
    assert_true(circle_move(map, (vec2){0.5, 0.5}, (vec2){1.5, 1.5}, 0).x < 1);
}

static void a_circle_caught_in_a_wall_can_leave_but_go_no_deeper(void **state) {
    const grid *map = drawn_map(*state, 4, "...#");
    assert_near(circle_move(map, (vec2){2.9, 0.5}, (vec2){2.95, 0.5}, 0.3).x, 2.9, 1e-9);
    assert_near(circle_move(map, (vec2){2.9, 0.5}, (vec2){1, 0.5}, 0.3).x, 1, 1e-9);
}

static void wild_numbers_move_nothing_off_the_map(void **state) {
    const grid *map = open_map(*state, 4, 4);
    const vec2 wild[] = {{NAN, 2}, {2, -INFINITY}, {1e300, 1e300}, {-1e100, 2}};
    for (int i = 0; i < COUNT_OF(wild); i++) {
        assert_false(circle_fits(map, wild[i], 0.3));
        assert_false(circle_can_slide(map, (vec2){2, 2}, wild[i], 0.3));
        assert_true(circle_fits(map, circle_move(map, (vec2){2, 2}, wild[i], 0.3), 0.3));
    }
    assert_false(circle_fits(map, (vec2){2, 2}, 1e300));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(a_circle_fits_and_slides_just_when_there_is_room),
        TEST_WITH_MEMORY(a_circle_that_only_grazes_walls_can_slide),
        TEST_WITH_MEMORY(a_slide_across_the_largest_map_is_as_exact_as_a_short_one),
        TEST_WITH_MEMORY(a_moved_circle_still_fits_and_has_passed_through_no_wall),
        TEST_WITH_MEMORY(a_circle_slides_along_a_wall_without_catching_on_its_seams),
        TEST_WITH_MEMORY(a_circle_passes_a_gap_of_its_own_width_but_no_narrower),
        TEST_WITH_MEMORY(a_speck_cannot_slip_between_walls_that_touch),
        TEST_WITH_MEMORY(a_circle_caught_in_a_wall_can_leave_but_go_no_deeper),
        TEST_WITH_MEMORY(wild_numbers_move_nothing_off_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
