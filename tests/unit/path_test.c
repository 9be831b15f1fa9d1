#include "grid/clearance.h"
#include "grid/jump_cache.h"
#include "grid/path_search.h"
#include "random_maps.h"

/* A random map with all that is needed to find and check paths on it. */
typedef struct trial {
    grid *map;
    double radius;
    double *extra; /* for each node, or NULL */
    path_query query;
} trial;

static const nav *layer_of(const path_query *query) {
    return query->over.net->layers[0];
}

static double extra_cost(void *context, foothold at) {
    const trial *t = context;
    return t->extra[index_of(t->map, at.node)];
}

static void set_up(trial *t, memory *owner, random_stream *random, bool costed) {
    *t = (trial){.map = random_map(owner, random)};
    t->radius = radius_across(t->map, random_below(random, 3) ? 1 : 2 + random_below(random, 2));
    t->query.over = flat_ways(t->map, t->radius);
    t->query.start.node = random_cell(t->map, random);
    if (!costed) return;
    t->extra = memory_alloc(owner, (size_t)cell_count(t->map) * sizeof *t->extra);
    for (int i = 0; i < cell_count(t->map); i++)
        t->extra[i] = random_below(random, 3) ? 0 : random_between(random, 0, 5);
    t->query.extra_cost = extra_cost;
    t->query.context = t;
}

static path_status find(path_search *search, const path_query *query, itinerary *points) {
    path_search_begin(search, query);
    path_status status = path_search_run(search, INT64_MAX);
    path_search_result(search, points);
    return status;
}

/* Checks that the points are legal steps from the start to the goal, and adds up their cost. */
static double walk(const trial *t, const itinerary *points) {
    const nav *layer = layer_of(&t->query);
    cell at = t->query.start.node, heading = {0, 0};
    assert_near(vec2_distance(place_xy(points->items[0].at), nav_position(layer, at)), 0, 0);
    double cost = 0;
    for (int i = 1; i < points->count; i++) {
        vec2 way = place_sub(points->items[i].at, points->items[i - 1].at);
        cell step = {(way.x > 0) - (way.x < 0), (way.y > 0) - (way.y < 0)};
        assert_false(cell_equal(step, heading));
        heading = step;
        while (vec2_distance(nav_position(layer, at), place_xy(points->items[i].at)) > 0) {
            cell next = {at.x + step.x, at.y + step.y};
            assert_true(step_is_legal(layer, at, next));
            double length = vec2_distance(nav_position(layer, at), nav_position(layer, next));
            cost += length * (1 + (t->extra ? t->extra[index_of(t->map, next)] : 0));
            at = next;
        }
    }
    assert_true(cell_equal(at, t->query.goal.node));
    return cost;
}

static void check_against_relaxation(memory *owner, bool costed, int goals, double tolerance) {
    random_stream random = random_seeded(15, costed);
    path_search *search = path_search_create(owner);
    itinerary points = {0};
    int found = 0;
    for (int round = 0; round < 200; round++) {
        trial t;
        set_up(&t, owner, &random, costed);
        const double *costs =
            slow_distances(t.map, layer_of(&t.query), t.query.start.node, t.extra);
        for (int i = 0; i < goals; i++) {
            t.query.goal.node = i ? random_cell(t.map, &random) : t.query.start.node;
            double best = costs[index_of(t.map, t.query.goal.node)];
            assert_int_equal(find(search, &t.query, &points),
                             best < INFINITY ? PATH_FOUND : PATH_NONE);
            if (best == INFINITY) continue;
            assert_near(walk(&t, &points), best, tolerance);
            assert_near(length_of(&points), walk(&(trial){t.map, .query = t.query}, &points), 1e-9);
            found++;
        }
    }
    assert_true(found > 80 * goals);
}

static void paths_are_legal_and_optimal(void **state) {
    check_against_relaxation(*state, false, 100, 1e-6);
}

static void costed_paths_are_legal_and_cheapest(void **state) {
    check_against_relaxation(*state, true, 10, 1e-3);
}

/* Checks paths from one start against relaxation, and against a layer that has no past. */
static void check_against_a_new_layer(trial *t, path_search *search, random_stream *random) {
    memory scratch = {0};
    grid *copy =
        map_of(&scratch, (cell){t->map->width, t->map->height}, t->map->cell_size, t->map->symbols);
    path_search *new_search = path_search_create(&scratch);
    itinerary points = {0}, new_points = {0};
    t->query.start.node = random_cell(copy, random);
    path_query anew = {.over = flat_ways(copy, t->radius), .start = t->query.start};
    assert_int_equal(layer_of(&t->query)->jump_points, layer_of(&anew)->jump_points);

    const double *costs = slow_distances(copy, layer_of(&anew), anew.start.node, NULL);
    for (int i = 0; i < 20; i++) {
        t->query.goal.node = anew.goal.node = random_cell(copy, random);
        double best = costs[index_of(copy, anew.goal.node)];
        assert_int_equal(find(search, &t->query, &points),
                         best < INFINITY ? PATH_FOUND : PATH_NONE);
        if (best < INFINITY) assert_near(walk(t, &points), best, 1e-6);
        find(new_search, &anew, &new_points);
        assert_same_marks(&points, &new_points);
        assert_int_equal(path_search_work(search), path_search_work(new_search));
    }
    memory_release(&scratch);
}

static void neither_edits_nor_earlier_searches_leave_a_trace(void **state) {
    random_stream random = random_seeded(19, 0);
    path_search *search = path_search_create(*state);
    for (int round = 0; round < 60; round++) {
        trial t = {.map = round % 2 ? random_map(*state, &random)
                                    : random_blocks(*state, 20 + 3 * round / 2, &random)};
        t.radius = radius_across(t.map, round % 5 ? 1 : 2);
        t.query.over = flat_ways(t.map, t.radius);
        for (int batch = 0; batch < 20; batch++) {
            check_against_a_new_layer(&t, search, &random);
            for (int edits = batch % 4 ? 1 : 5; edits > 0; edits--) {
                cell at = random_cell(t.map, &random);
                grid_set(t.map, at, grid_solid(t.map, at) ? '.' : '#');
            }
        }
    }
}

static void paths_stay_optimal_as_a_map_grows_too_cluttered_to_cache_and_clears(void **state) {
    random_stream random = random_seeded(20, 0);
    path_search *search = path_search_create(*state);
    trial t = {.map = open_map(*state, 200, 200), .radius = 0.3};
    t.query.over = flat_ways(t.map, t.radius);
    for (int stage = 0; stage < 3; stage++) {
        int one_in = stage == 1 ? 5 : 100;
        for (int i = 0; i < cell_count(t.map); i++)
            grid_set(t.map, nth_cell(t.map, i), random_below(&random, one_in) ? '.' : '#');
        assert_int_equal(jump_cache_suits(layer_of(&t.query)), stage != 1);
        for (int i = 0; i < 4; i++)
            check_against_a_new_layer(&t, search, &random);
    }
}

static int scans_kept(const nav *layer) {
    int count = 0;
    jump_cache_refresh(layer->jumps);
    ARRAY_EACH (const scan_scope, each, &layer->jumps->scopes)
        count += jump_cache_kept(layer->jumps, each->scan)->jump_count != SCAN_DROPPED;
    return count;
}

static void an_edit_drops_only_the_scans_that_saw_it(void **state) {
    grid *map = open_map(*state, 200, 9);
    for (int x = 4; x < 200; x += 4)
        for (int y = 0; y < 7; y++)
            grid_set(map, (cell){x, x % 8 ? y : 8 - y}, '#');
    const nav *layer = nav_for(map, 0.3);
    itinerary points = {0};
    find(path_search_create(*state), &(path_query){flat_ways(map, 0.3), .goal.node = {199, 4}},
         &points);
    int before = scans_kept(layer);
    grid_set(map, (cell){102, 4}, '#');
    assert_true(before > 90);
    assert_in_range(before - scans_kept(layer), 1, 10);
}

static double count_asking(void *context, foothold at) {
    trial *t = context;
    assert_true(++t->extra[index_of(t->map, at.node)] == 1);
    return at.node.x == 20 && at.node.y > 2 ? INFINITY : at.node.y % 3;
}

static void a_costed_search_asks_about_each_node_once_and_keeps_out_of_barred_ones(void **state) {
    trial t = {.map = open_map(*state, 40, 30)};
    t.extra = memory_alloc(*state, (size_t)cell_count(t.map) * sizeof *t.extra);
    path_query query = {flat_ways(t.map, 0.3), .start.node = {2, 25}, .goal.node = {38, 25},
                        .extra_cost = count_asking, .context = &t};
    itinerary points = {0};
    assert_int_equal(find(path_search_create(*state), &query, &points), PATH_FOUND);
    assert_true(length_of(&points) > 2 * 23);
}

static void a_search_run_in_parts_matches_one_begun_again(void **state) {
    random_stream random = random_seeded(16, 0);
    path_search *in_parts = path_search_create(*state), *again = path_search_create(*state);
    itinerary a = {0}, b = {0};
    int pauses = 0;
    for (int round = 0; round < 300; round++) {
        trial t;
        set_up(&t, *state, &random, round % 2);
        t.query.goal.node = random_cell(t.map, &random);
        path_search_begin(in_parts, &t.query);
        path_status status = PATH_SEARCHING;
        for (int64_t limit = 0; status == PATH_SEARCHING; limit += 7 + limit / 2, pauses++) {
            status = path_search_run(in_parts, limit);
            int64_t work = path_search_work(in_parts);
            assert_true(status != PATH_SEARCHING || work >= limit);
            path_search_begin(again, &t.query);
            assert_int_equal(path_search_run(again, pauses % 2 ? limit : work), status);
            assert_int_equal(path_search_work(again), work);
        }
        path_search_result(in_parts, &a);
        path_search_result(again, &b);
        assert_same_marks(&a, &b);
    }
    assert_true(pauses > 1000);
}

static void a_search_that_has_met_billions_of_nodes_matches_a_new_one(void **state) {
    random_stream random = random_seeded(25, 0);
    path_search *worn = path_search_create(*state);
    itinerary a = {0}, b = {0};
    int wraps = 0;
    for (int round = 0; round < 100; round++) {
        trial t;
        set_up(&t, *state, &random, false);
        t.query.goal.node = random_cell(t.map, &random);
        node_index *index = &worn->sparse_numbers;
        uint32_t before = index->base += index->base <= INT32_MAX ? INT32_MAX / 2 : 0;
        assert_int_equal(find(worn, &t.query, &a), find(path_search_create(*state), &t.query, &b));
        assert_same_marks(&a, &b);
        wraps += index->base < before;
    }
    assert_true(wraps > 10);
}

static void an_unreachable_goal_fails_without_a_search(void **state) {
    ways over = flat_ways(drawn_map(*state, 5, "..#.."), 0.3);
    path_search *search = path_search_create(*state);
    const cell goals[] = {{4, 0}, {2, 0}, {-1, 0}, {0, 99}};
    for (int i = 0; i < COUNT_OF(goals); i++) {
        path_search_begin(search, &(path_query){over, .goal.node = goals[i]});
        assert_int_equal(path_search_run(search, 0), PATH_NONE);
    }
}

static double wild_cost(void *context, foothold at) {
    (void)at;
    return *(const double *)context;
}

static void wild_costs_still_give_a_path(void **state) {
    ways over = flat_ways(open_map(*state, 30, 3), 0.3);
    path_search *search = path_search_create(*state);
    itinerary points = {0};
    double costs[] = {1e300, NAN, -5};
    for (int i = 0; i < COUNT_OF(costs); i++) {
        find(search,
             &(path_query){over, .start.node = {0, 1}, .goal.node = {29, 1},
                           .extra_cost = wild_cost, .context = &costs[i]},
             &points);
        assert_near(length_of(&points), 29, 1e-9);
    }
}

static void a_body_can_slide_along_its_smoothed_path(void **state) {
    random_stream random = random_seeded(17, 0);
    path_search *search = path_search_create(*state);
    itinerary points = {0};
    int dropped = 0;
    for (int round = 0; round < 500; round++) {
        trial t;
        set_up(&t, *state, &random, false);
        t.query.goal.node = random_cell(t.map, &random);
        if (find(search, &t.query, &points) != PATH_FOUND) continue;
        double length = length_of(&points), radius = t.radius * (round % 2 ? 1 : 0.6);
        int count = points.count;
        place start = points.items[0].at, goal = points.items[count - 1].at;

        itinerary_smooth(&points, t.query.over.net, radius);
        assert_memory_equal(&points.items[0].at, &start, sizeof start);
        assert_memory_equal(&points.items[points.count - 1].at, &goal, sizeof goal);
        assert_true(length_of(&points) <= length + 1e-9);
        for (int i = 1; i < points.count; i++)
            assert_true(circle_can_slide(t.map, place_xy(points.items[i - 1].at),
                                         place_xy(points.items[i].at), radius));
        dropped += count - points.count;
    }
    assert_true(dropped > 100);
}

static void a_short_path_on_a_huge_map_takes_little_work_and_memory(void **state) {
    memory *owner = *state;
    ways over = flat_ways(open_map(owner, 2048, 2048), 0.3);
    size_t used = owner->used;
    path_search *search = path_search_create(owner);
    itinerary points = {0};
    path_query query = {over, .start.node = {1000, 1000}, .goal.node = {1010, 1004}};
    assert_int_equal(find(search, &query, &points), PATH_FOUND);
    assert_in_range(path_search_work(search), 1, 1000);
    assert_in_range(owner->used - used, 1, 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_MEMORY(paths_are_legal_and_optimal),
        TEST_WITH_MEMORY(costed_paths_are_legal_and_cheapest),
        TEST_WITH_MEMORY(neither_edits_nor_earlier_searches_leave_a_trace),
        TEST_WITH_MEMORY(paths_stay_optimal_as_a_map_grows_too_cluttered_to_cache_and_clears),
        TEST_WITH_MEMORY(an_edit_drops_only_the_scans_that_saw_it),
        TEST_WITH_MEMORY(a_costed_search_asks_about_each_node_once_and_keeps_out_of_barred_ones),
        TEST_WITH_MEMORY(a_search_run_in_parts_matches_one_begun_again),
        TEST_WITH_MEMORY(a_search_that_has_met_billions_of_nodes_matches_a_new_one),
        TEST_WITH_MEMORY(an_unreachable_goal_fails_without_a_search),
        TEST_WITH_MEMORY(wild_costs_still_give_a_path),
        TEST_WITH_MEMORY(a_body_can_slide_along_its_smoothed_path),
        TEST_WITH_MEMORY(a_short_path_on_a_huge_map_takes_little_work_and_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
