/* Cover posts against a slow search that starts from each obstacle, and against rays. */
#include "grid/ray.h"
#include "random_maps.h"
#include "tactics/cover.h"

static void find_all(grid *map, const body_def *def, post_list *found) {
    cover_find(&(world){.grid = map}, def, (place){0}, 1000, found);
}

static body_def body_of_radius(double radius) {
    return (body_def){.radius = radius, .chest = 1.3, .crouched_eye = 1, .crouched_chest = 0.7};
}

/* Off the map is wall. */
static int symbol_at(const grid *map, vec2 at) {
    return grid_contains_point(map, at) ? map->symbols[index_of(map, grid_cell_at(map, at))] : '#';
}

static bool slow_fits(const grid *map, vec2 at, double radius) {
    cell middle = grid_cell_at(map, at);
    for (int i = 0; i < 25; i++) {
        cell near = {middle.x + i % 5 - 2, middle.y + i / 5 - 2};
        if (!grid_solid(map, near)) continue;
        vec2 off = vec2_sub(grid_centre(map, near), at);
        vec2 gap = {max_of(fabs(off.x) - map->cell_size / 2, 0),
                    max_of(fabs(off.y) - map->cell_size / 2, 0)};
        if (vec2_length(gap) < radius) return false;
    }
    return true;
}

static void expect_if_roomy(const grid *map, const body_def *def, post made, post_list *expected) {
    for (int step = 0; step <= 20; step++)
        if (!slow_fits(map,
                       place_xy(place_lerp(made.at, cover_peek_place(&made, def), step / 20.0)),
                       def->radius))
            return;
    array_push(map->memory, expected, made);
}

static void expect_at_face(const grid *map, const body_def *def, cell obstacle, double facing,
                           post_list *expected) {
    double size = map->cell_size;
    vec2 centre = grid_centre(map, obstacle), ahead = vec2_from_angle(facing);
    vec2 against = vec2_along(centre, ahead, -(size / 2 + def->radius + 0.12));
    if (grid_solid(map, grid_cell_at(map, vec2_along(centre, ahead, -size)))) return;
    int along = fabs(ahead.x) > 0.5 ? obstacle.y : obstacle.x;
    if (symbol_at(map, centre) == '=' && fmod(along * size, 1) == 0)
        expect_if_roomy(map, def, (post){place_at(against, 0), facing, PEEK_UP}, expected);
    if (symbol_at(map, centre) != '#') return;
    for (int sign = -1; sign <= 1; sign += 2) {
        vec2 outward = vec2_scale(vec2_right(ahead), sign);
        if (symbol_at(map, vec2_along(centre, outward, size)) == '#') continue;
        vec2 tucked = vec2_along(against, outward, size / 2 - def->radius - 0.2);
        expect_if_roomy(map, def,
                        (post){place_at(tucked, 0), facing, sign > 0 ? PEEK_RIGHT : PEEK_LEFT},
                        expected);
    }
}

static bool has_post(const post_list *list, const post *wanted) {
    ARRAY_EACH (const post, each, list)
        if (each->peek == wanted->peek && each->facing == wanted->facing &&
            place_distance(each->at, wanted->at) < 1e-9)
            return true;
    return false;
}

static void finds_the_posts_of_every_face_and_corner_and_no_others(void **state) {
    random_stream random = {1};
    int by_peek[4] = {0};
    for (int trial = 0; trial < 60; trial++) {
        grid *map = random_map(*state, &random);
        body_def def = body_of_radius(random_between(&random, 0.2, 0.6));
        post_list found = {0}, expected = {0};
        find_all(map, &def, &found);
        for (int i = 0; i < 4 * cell_count(map); i++)
            expect_at_face(map, &def, nth_cell(map, i / 4), 90.0 * (i % 4), &expected);
        assert_int_equal(found.count, expected.count);
        ARRAY_EACH (const post, each, &expected) {
            assert_true(has_post(&found, each));
            by_peek[each->peek]++;
        }
    }
    assert_true(by_peek[PEEK_UP] > 100 && by_peek[PEEK_LEFT] > 100 && by_peek[PEEK_RIGHT] > 100);
}

static bool can_shoot_ahead(const grid *map, place from, double facing, double height,
                            double metres) {
    vec2 to = vec2_along(place_xy(from), vec2_from_angle(facing), metres);
    return ray_clear(map, (ray){place_xy(from), to, height, height}, RAY_SHOT);
}

/* With cells too small for that, one of them cannot shelter a body. */
static void a_post_stops_a_shot_from_ahead_and_its_peek_clears_the_cover(void **state) {
    random_stream random = {2};
    int checked = 0;
    for (int trial = 0; trial < 60; trial++) {
        grid *map = random_map(*state, &random);
        if (map->cell_size < 1) continue;
        body_def def = body_of_radius(random_between(&random, 0.2, 0.45));
        double past = def.radius + map->cell_size / 2;
        post_list found = {0};
        find_all(map, &def, &found);
        ARRAY_EACH (const post, each, &found) {
            place peek = cover_peek_place(each, &def);
            assert_false(can_shoot_ahead(map, each->at, each->facing, def.crouched_chest, past));
            assert_true(can_shoot_ahead(map, peek, each->facing, def.chest, past));
            checked++;
        }
    }
    assert_true(checked > 1000);
}

static void a_box_has_every_post_that_lies_in_it(void **state) {
    random_stream random = {3};
    int checked = 0;
    for (int trial = 0; trial < 100; trial++) {
        grid *map = random_map(*state, &random);
        body_def def = body_of_radius(random_between(&random, 0.2, 0.6));
        vec2 middle = random_point(map, &random);
        double radius = random_between(&random, 0, 6);
        box area = box_around(middle, radius);
        post_list all = {0}, found = {0};
        find_all(map, &def, &all);
        cover_find(&(world){.grid = map}, &def, place_at(middle, 0), radius, &found);
        ARRAY_EACH (const post, each, &all) {
            if (each->at.x < area.min.x || each->at.x > area.max.x || each->at.y < area.min.y ||
                each->at.y > area.max.y)
                continue;
            assert_true(has_post(&found, each));
            checked++;
        }
    }
    assert_true(checked > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(finds_the_posts_of_every_face_and_corner_and_no_others),
        TEST_WITH_MEMORY(a_post_stops_a_shot_from_ahead_and_its_peek_clears_the_cover),
        TEST_WITH_MEMORY(a_box_has_every_post_that_lies_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
