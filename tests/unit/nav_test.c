#include "grid/clearance.h"
#include "grid/path.h"
#include "random_maps.h"

static bool slow_open(const grid *map, int span, cell node) {
    for (int i = 0; i < span * span; i++)
        if (grid_solid(map, (cell){node.x + i % span, node.y + i / span})) return false;
    return true;
}

static void edit_at_random(grid *map, int edits, random_stream *random) {
    for (int i = 0; i < edits; i++) {
        cell at = random_cell(map, random);
        grid_set(map, at, random_below(random, 4) ? '.' : random_obstacle(random));
    }
}

static void nodes_connect_just_when_a_path_joins_them_as_cells_change(void **state) {
    random_stream random = random_seeded(11, 0);
    for (int round = 0; round < 80; round++) {
        grid *map = random_map(*state, &random);
        int span = round % 2 ? 1 : 1 + random_below(&random, 6);
        const nav *layer = nav_for(map, radius_across(map, span));
        for (int batch = 0; batch < 8; batch++) {
            cell origin = random_cell(map, &random);
            const double *distances = slow_distances(map, layer, origin, NULL);
            for (int i = 0; i < cell_count(map); i++) {
                cell node = nth_cell(map, i);
                assert_int_equal(nav_open(layer, node), slow_open(map, span, node));
                assert_int_equal(nav_connected(layer, origin, node), distances[i] < INFINITY);
            }
            edit_at_random(map, cell_count(map) / 4, &random);
        }
    }
}

static void a_door_parts_two_rooms_and_joins_them_again(void **state) {
    grid *map = drawn_map(*state, 7,
                          "..#...."
                          "......."
                          "..#....");
    const nav *layer = nav_for(map, 0.3);
    cell door = {2, 1}, left = {0, 0}, right = {3, 0}, largest;
    for (int i = 0; i < 3; i++) {
        grid_set(map, door, '#');
        assert_false(nav_connected(layer, left, right));
        assert_true(nav_largest_region(layer, &largest) && cell_equal(largest, right));
        grid_set(map, door, '.');
        assert_true(nav_connected(layer, left, right));
        assert_true(nav_largest_region(layer, &largest) && cell_equal(largest, left));
    }
    assert_false(nav_connected(nav_for(map, 0.51), left, right));
    assert_false(nav_largest_region(nav_for(map, 100), &largest));
}

/* All that a layer says to one set of questions. */
typedef struct answers {
    cell largest, nearest;
    int64_t nearest_work, path_work;
    double path_length;
} answers;

static answers ask(path_search *search, const path_query *query, vec2 point, itinerary *points) {
    const nav *layer = query->over.net->layers[0];
    answers said = {0};
    nav_largest_region(layer, &said.largest);
    nav_nearest(layer, point, &query->start.node, &said.nearest, &said.nearest_work);
    path_search_begin(search, query);
    path_search_run(search, INT64_MAX);
    said.path_work = path_search_work(search);
    path_search_result(search, points);
    said.path_length = length_of(points);
    return said;
}

static void a_repaired_layer_answers_exactly_as_a_new_one(void **state) {
    random_stream random = random_seeded(12, 0);
    path_search *search = path_search_create(*state);
    itinerary points = {0};
    for (int round = 0; round < 100; round++) {
        grid *map = random_map(*state, &random);
        double radius = radius_across(map, 1 + round % 3);
        ways repaired = flat_ways(map, radius);
        edit_at_random(map, cell_count(map) / 2, &random);
        grid *copy = map_of(*state, (cell){map->width, map->height}, map->cell_size, map->symbols);

        for (int i = 0; i < 20; i++) {
            path_query query = {repaired, .start.node = random_cell(map, &random)};
            query.goal.node = random_cell(map, &random);
            vec2 point = random_point(map, &random);
            answers old = ask(search, &query, point, &points);
            query.over = flat_ways(copy, radius);
            answers fresh = ask(search, &query, point, &points);
            assert_memory_equal(&old, &fresh, sizeof old);
        }
    }
}

static double slow_nearest(const grid *map, const nav *layer, vec2 point, const cell *from) {
    double nearest = INFINITY;
    for (int i = 0; i < cell_count(map); i++) {
        cell node = nth_cell(map, i);
        if (nav_connected(layer, from ? *from : node, node))
            nearest = fmin(nearest, vec2_distance(point, nav_position(layer, node)));
    }
    return nearest;
}

static void no_open_node_is_nearer_than_the_nearest(void **state) {
    random_stream random = random_seeded(13, 0);
    for (int round = 0; round < 100; round++) {
        grid *map = random_map(*state, &random);
        const nav *layer = nav_for(map, radius_across(map, 1 + round % 3));
        for (int i = 0; i < 20; i++) {
            vec2 point = vec2_sub(vec2_scale(random_point(map, &random), 1.5), (vec2){5, 5});
            cell origin = random_cell(map, &random), node;
            const cell *from = i % 2 ? &origin : NULL;
            double nearest = slow_nearest(map, layer, point, from);
            int64_t work = 0;
            assert_int_equal(nav_nearest(layer, point, from, &node, &work), nearest < INFINITY);
            if (nearest == INFINITY) continue;
            assert_true(nav_connected(layer, from ? origin : node, node));
            assert_near(vec2_distance(point, nav_position(layer, node)), nearest, 1e-9);
        }
    }
}

static void a_body_is_on_a_node_whenever_a_free_block_holds_it(void **state) {
    random_stream random = random_seeded(14, 0);
    for (int round = 0; round < 100; round++) {
        grid *map = random_map(*state, &random);
        int span = 1 + round % 4;
        double half = radius_across(map, span), slimmest = radius_across(map, span - 1) + 0.01;
        const nav *layer = nav_for(map, slimmest);
        for (int i = 0; i < 200; i++) {
            vec2 point = random_point(map, &random);
            cell under = grid_cell_at(map, point), node;
            bool held = false;
            for (int j = 0; j < span * span; j++)
                held |= slow_open(map, span, (cell){under.x - j % span, under.y - j / span});
            assert_int_equal(nav_node_at(layer, point, &node), held);
            if (span <= 2 && circle_fits(map, point, half)) assert_true(held);
            if (!held) continue;
            vec2 centre = nav_position(layer, node);
            assert_true(circle_fits(map, centre, half));
            assert_true(fabs(point.x - centre.x) <= half && fabs(point.y - centre.y) <= half);
        }
    }
}

static void wild_points_are_on_no_node_but_have_a_nearest(void **state) {
    const nav *layer = nav_for(open_map(*state, 4, 4), NAN);
    const vec2 wild[] = {{NAN, NAN}, {2, -INFINITY}, {1e300, 1e300}};
    for (int i = 0; i < COUNT_OF(wild); i++) {
        cell node;
        int64_t work = 0;
        assert_false(nav_node_at(layer, wild[i], &node));
        assert_true(nav_nearest(layer, wild[i], NULL, &node, &work) && nav_open(layer, node));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(nodes_connect_just_when_a_path_joins_them_as_cells_change),
        TEST_WITH_MEMORY(a_door_parts_two_rooms_and_joins_them_again),
        TEST_WITH_MEMORY(a_repaired_layer_answers_exactly_as_a_new_one),
        TEST_WITH_MEMORY(no_open_node_is_nearer_than_the_nearest),
        TEST_WITH_MEMORY(a_body_is_on_a_node_whenever_a_free_block_holds_it),
        TEST_WITH_MEMORY(wild_points_are_on_no_node_but_have_a_nearest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
