/* Every legal radius on every legal size of cell, against slow versions that know only circles. */
#include "grid/clearance.h"
#include "grid/flood.h"
#include "grid/path.h"
#include "random_maps.h"
#include "stage.h"
#include "tactics/cover.h"

enum { ROUNDS = 60 };

typedef struct trial {
    stage *stage;
    grid *map;
    body_def def;
    int span;
    const nav *layer;
    random_stream random;
} trial;

/* The extremes first, and then sizes that are spread evenly by ratio. */
static trial trial_for(int round) {
    static const vec2 EXTREMES[] = {{4, 0.1}, {0.05, 0.1}, {4, 16}, {0.05, 16}, {0.48, 0.1}};
    trial t = {.def = PERSON, .random = random_seeded((uint64_t)round, 3)};
    vec2 size = {0.05 * pow(80, random_unit(&t.random)), 0};
    size.y = 0.1 * pow(round % 3 ? 4 : 160, random_unit(&t.random));
    if (round < COUNT_OF(EXTREMES)) size = EXTREMES[round];
    t.def.radius = size.x;
    t.def.chest = 1.3;
    t.def.crouched_eye = 1;
    t.span = (int)ceil(2 * size.x / size.y - 1e-9);

    int side = t.span > 30 ? 3 * t.span : 5 * t.span + 8;
    size_t cells = (size_t)side * (size_t)side;
    char *symbols = memset(malloc(cells), '.', cells);
    /* Specks, and walls in four directions. */
    for (int walls = 2 + random_below(&t.random, 6); walls > 0; walls--) {
        cell at = {random_below(&t.random, side), 0}, way = {1, random_below(&t.random, 3) - 1};
        at.y = random_below(&t.random, side);
        if (random_below(&t.random, 4) == 0) way = (cell){0, 1};
        for (int left = walls % 2 ? 1 : random_below(&t.random, side / 2); left > 0; left--) {
            if (at.x < side && at.y >= 0 && at.y < side) symbols[at.y * side + at.x] = '#';
            at = (cell){at.x + way.x, at.y + way.y};
        }
    }
    t.stage = stage_sized(symbols, side, side, size.y);
    free(symbols);
    t.map = t.stage->world->grid;
    t.layer = nav_for(t.map, t.def.radius);
    return t;
}

/* Whether a circle as wide as its block fits, for each node: every solid cell rules some out. */
static bool *slow_open(const trial *t) {
    const grid *map = t->map;
    bool *open = memory_alloc(map->memory, (size_t)cell_count(map));
    double half = t->span / 2.0;
    for (int i = 0; i < cell_count(map); i++)
        open[i] = nth_cell(map, i).x + t->span <= map->width &&
                  nth_cell(map, i).y + t->span <= map->height;
    for (int i = 0; i < cell_count(map); i++) {
        cell wall = nth_cell(map, i);
        for (int j = 0; grid_solid(map, wall) && j < t->span * t->span; j++) {
            cell node = {wall.x - j % t->span, wall.y - j / t->span};
            vec2 centre = {node.x + half, node.y + half};
            vec2 nearest = {clamp(centre.x, wall.x, wall.x + 1),
                            clamp(centre.y, wall.y, wall.y + 1)};
            if (grid_contains(map, node) && vec2_distance(centre, nearest) < half)
                open[index_of(map, node)] = false;
        }
    }
    return open;
}

static void assert_open_where_a_circle_fits(const trial *t) {
    const bool *open = slow_open(t);
    for (int i = 0; i < cell_count(t->map); i++)
        assert_int_equal(nav_open(t->layer, nth_cell(t->map, i)), open[i]);
}

static cell open_node(trial *t) {
    cell node;
    int64_t work = 0;
    assert_true(nav_nearest(t->layer, random_point(t->map, &t->random), NULL, &node, &work));
    return node;
}

/* Anywhere that the body fits, on the layer's nodes or not. */
static vec2 standing_place(trial *t) {
    vec2 start = nav_position(t->layer, open_node(t));
    vec2 way = vec2_from_angle(random_between(&t->random, 0, 360));
    return circle_move(t->map, start, vec2_along(start, way, t->span * t->map->cell_size / 2),
                       t->def.radius);
}

static void paths_and_floods_go_just_where_the_body_fits(void **state) {
    (void)state;
    int found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        trial t = trial_for(round);
        assert_open_where_a_circle_fits(&t);
        for (int i = 0; i < 2; i++)
            grid_set(t.map, random_cell(t.map, &t.random), '#');
        grid_set(t.map,
                 nth_cell(t.map,
                          (int)((uint8_t *)memchr(t.map->symbols, '#', (size_t)cell_count(t.map)) -
                                t.map->symbols)),
                 '.');
        assert_open_where_a_circle_fits(&t);

        path_query query = {flat_ways(t.map, t.def.radius), .start.node = open_node(&t)};
        const double *slow = slow_distances(t.map, t.layer, query.start.node, NULL);
        flood *spread = flood_create(t.map->memory);
        flood_run(spread, query.over, query.start, INFINITY);
        for (int i = 0; i < cell_count(t.map); i++) {
            double distance = flood_distance(spread, flat_node(nth_cell(t.map, i)));
            assert_true(distance == slow[i] || fabs(distance - slow[i]) < slow[i] * 1e-4);
            assert_int_equal(nav_connected(t.layer, query.start.node, nth_cell(t.map, i)),
                             slow[i] < INFINITY);
        }
        path_search *search = path_search_create(t.map->memory);
        itinerary points = {0};
        for (int i = 0; i < 10; i++) {
            query.goal.node = open_node(&t);
            double length = slow[index_of(t.map, query.goal.node)];
            path_search_begin(search, &query);
            assert_int_equal(path_search_run(search, INT64_MAX) == PATH_FOUND, length < INFINITY);
            if (length == INFINITY) continue;
            path_search_result(search, &points);
            assert_near(length_of(&points), length, 1e-6);
            for (int j = 1; j < points.count; j++)
                assert_true(circle_can_slide(t.map, place_xy(points.items[j - 1].at),
                                             place_xy(points.items[j].at), t.def.radius));
            found++;
        }
        stage_free(t.stage);
    }
    assert_true(found > 5 * ROUNDS);
}

static void a_point_is_on_the_nearest_node_that_no_wall_parts_it_from(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        trial t = trial_for(round);
        for (int i = 0; i < 20; i++) {
            vec2 at = random_point(t.map, &t.random);
            cell under = grid_cell_at(t.map, at), node;
            double nearest = INFINITY;
            for (int j = 0; j < t.span * t.span; j++) {
                node = (cell){under.x - j % t.span, under.y - j / t.span};
                vec2 centre = nav_position(t.layer, node);
                if (nav_open(t.layer, node) && vec2_distance(centre, at) < nearest &&
                    circle_can_slide(t.map, centre, at, 0))
                    nearest = vec2_distance(centre, at);
            }
            assert_int_equal(nav_node_at(t.layer, at, &node), nearest < INFINITY);
            if (nearest < INFINITY)
                assert_near(vec2_distance(nav_position(t.layer, node), at), nearest, 1e-9);
        }
        stage_free(t.stage);
    }
}

/* Gives whether the order was taken. */
static bool walks_to(trial *t, agent_id id, vec2 goal) {
    double speed = fmax(RUN, t->map->cell_size / 2), side = t->map->width * t->map->cell_size;
    if (!steering_go(t->stage->steering, id, (destination){place_at(goal, 0), speed, 0, false},
                     &(place){0}))
        return false;
    stage_finish(t->stage, 10 + 8 * side / speed);
    assert_int_equal(steering_status(t->stage->steering, id), TRAVEL_ARRIVED);
    assert_true(distance_to(t->stage, id, goal.x, goal.y) < 0.15);
    return true;
}

static void a_body_arrives_wherever_it_agrees_to_go(void **state) {
    (void)state;
    int walks = 0, posts = 0;
    for (int round = 0; round < ROUNDS; round++) {
        trial t = trial_for(round);
        cell home = open_node(&t), node;
        vec2 start = nav_position(t.layer, home);
        agent_id id = stage_add(t.stage, &t.def, start.x, start.y);
        for (int i = 0; i < 4; i++) {
            walks += walks_to(&t, id, standing_place(&t));
            node = open_node(&t);
            if (nav_connected(t.layer, home, node))
                assert_true(walks_to(&t, id, nav_position(t.layer, node)));
        }
        post_list found = {0};
        cover_find(t.stage->world, &t.def, place_at(start, 0), 1e4, &found);
        for (int i = 0; i < found.count; i += 1 + found.count / 3) {
            assert_true(circle_fits(t.map, place_xy(found.items[i].at), t.def.radius));
            posts += walks_to(&t, id, place_xy(found.items[i].at));
        }
        stage_free(t.stage);
    }
    assert_true(walks > 3 * ROUNDS && posts > ROUNDS);
}

/* A wall across the map has a gap that is a cell too narrow, straight ahead, and one that just
 * fits, to the side. */
static void a_wide_body_takes_the_gap_that_fits_it(void **state) {
    (void)state;
    for (int span = 2; span <= 80; span += 1 + span / 4) {
        int width = 4 * span, height = 3 * span + 2;
        size_t cells = (size_t)width * (size_t)height;
        char *symbols = memset(malloc(cells), '.', cells);
        for (int y = span - 1; y < height - span; y++)
            symbols[y * width + 2 * span] = '#';
        stage *s = stage_sized(symbols, width, height, 0.1);
        free(symbols);
        body_def def = PERSON;
        def.radius = span * 0.05 - 0.01;
        agent_id id = stage_add(s, &def, span * 0.05, span * 0.05);
        stage_go(s, id, span * 0.35, span * 0.05, RUN);
        stage_finish(s, 30);
        assert_true(distance_to(s, id, span * 0.35, span * 0.05) < 0.15);
        stage_free(s);
    }
}

static void bodies_of_any_size_part_before_that_counts_as_a_glitch(void **state) {
    (void)state;
    for (int halvings = 0; halvings <= 6; halvings++) {
        stage *s = stage_open(40, 40);
        body_def def = PERSON;
        def.radius = WIDEST_RADIUS / (1 << halvings);
        body_def fixed = def;
        fixed.kind = BODY_FIXED;
        stage_add(s, &fixed, 20, 20);
        agent_id id = stage_add(s, &def, 20, 20);
        stage_run(s, 3);
        assert_no_glitches(s);
        assert_true(distance_to(s, id, 20, 20) > 2 * def.radius - 0.02);
        stage_free(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_and_floods_go_just_where_the_body_fits),
        cmocka_unit_test(a_point_is_on_the_nearest_node_that_no_wall_parts_it_from),
        cmocka_unit_test(a_body_arrives_wherever_it_agrees_to_go),
        cmocka_unit_test(a_wide_body_takes_the_gap_that_fits_it),
        cmocka_unit_test(bodies_of_any_size_part_before_that_counts_as_a_glitch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
