#include "grid/clearance.h"
#include "stage.h"
#include "world/space.h"

static const char TWO_DOORS[] = ".....#.....\n"
                                "...........\n"
                                ".....#.....\n"
                                ".....#.....\n"
                                ".....#.....\n"
                                "...........\n"
                                ".....#.....\n";

static const event *last_event(const stage *s) {
    assert_true(s->world->log.events.count > 0);
    return &s->world->log.events.items[s->world->log.events.count - 1];
}

/* The paths of everyone, as the viewer would get them. */
static canvas drawn(stage *s) {
    canvas out = {.memory = &s->memory, .layers = SKULK_LAYER_PATHS, .view = {{0, 0}, {1e4, 1e4}}};
    EACH_SLOT (slot, s->world)
        array_push(&s->memory, &out.slots, slot);
    STEERING_SYSTEM.draw(s->steering, &out);
    return out;
}

/* Pillars at random, which make searches slow. The top and bottom rows are clear. */
static stage *forest(int side) {
    stage *s = stage_open(side, side);
    random_stream random = {1};
    for (int y = 2; y < side - 2; y++)
        for (int x = 0; x < side; x++)
            if (random_unit(&random) < 0.2) stage_set(s, x, y, '#');
    return s;
}

static void walks_round_a_wall_and_says_once_that_it_arrived(void **state) {
    (void)state;
    stage *s = stage_of(TWO_DOORS);
    agent_id id = stage_add(s, &PERSON, 1.5, 3.5);
    stage_go(s, id, 9.5, 3.2, WALK);
    stage_step(s);
    assert_int_equal(drawn(s).shapes.count, 1);
    stage_finish(s, 8);
    stage_run(s, 1);
    assert_between(distance_to(s, id, 9.5, 3.2), 0, 0.06);
    assert_int_equal(steering_status(s->steering, id), TRAVEL_ARRIVED);
    assert_int_equal(stage_events(s, "arrived", id), 1);
    assert_int_equal(drawn(s).shapes.count, 0);
    stage_free(s);
}

static void leaves_room_at_corners(void **state) {
    (void)state;
    stage *s = stage_of(TWO_DOORS);
    agent_id id = stage_add(s, &PERSON, 3.5, 3.5);
    stage_go(s, id, 7.5, 3.2, WALK);
    while (stage_anyone_going(s) && s->world->tick < 600) {
        stage_step(s);
        assert_true(
            space_fits(s->world, body_of(s, id)->position, bulk_round(PERSON.radius + 0.05)));
    }
    assert_int_equal(stage_events(s, "arrived", id), 1);
    stage_free(s);
}

static void an_unreachable_goal_fails_at_once_with_the_nearest_point(void **state) {
    (void)state;
    stage *s = stage_of("...#..\n...#..\n...#..\n");
    agent_id id = stage_add(s, &PERSON, 0.5, 0.5);
    const place goals[] = {{5.5, 1.5, 0}, {3.5, 1.5, 0}, {40, 1.5, 0}};
    for (int i = 0; i < COUNT_OF(goals); i++) {
        place nearest;
        assert_false(
            steering_go(s->steering, id, (destination){goals[i], WALK, 0, false}, &nearest));
        assert_between(place_distance(nearest, (place){2.5, 1.5, 0}), 0, 0.25);
    }
    stage_run(s, 1);
    assert_int_equal(steering_status(s->steering, id), TRAVEL_NONE);
    assert_int_equal(s->world->log.events.count, 0);
    stage_free(s);
}

static void a_goal_against_a_wall_is_moved_clear(void **state) {
    (void)state;
    stage *s = stage_open(6, 6);
    agent_id id = stage_add(s, &PERSON, 3, 3);
    stage_go(s, id, 0.01, 0.02, WALK);
    stage_finish(s, 5);
    assert_between(distance_to(s, id, 0.3, 0.3), 0, 0.06);
    stage_free(s);
}

static void a_wide_body_takes_the_wide_gap_or_none(void **state) {
    (void)state;
    stage *s = stage_of(TWO_DOORS);
    body_def wide = PERSON;
    wide.radius = 0.7;
    agent_id id = stage_add(s, &wide, 2, 1.5);
    place nearest;
    assert_false(
        steering_go(s->steering, id, (destination){{9, 1.5, 0}, WALK, 0, false}, &nearest));
    stage_set(s, 5, 6, '.');
    stage_go(s, id, 9, 1.5, WALK);
    stage_finish(s, 12);
    assert_between(distance_to(s, id, 9, 1.5), 0, 0.06);
    stage_free(s);
}

static void a_body_that_grows_plans_again(void **state) {
    (void)state;
    stage *s = stage_of(TWO_DOORS);
    body_def growing = PERSON;
    agent_id id = stage_add(s, &growing, 1.5, 1.5);
    stage_go(s, id, 9.5, 1.5, WALK);
    stage_run(s, 0.5);
    growing.radius = 0.7;
    stage_finish(s, 0.1);
    assert_int_equal(stage_events(s, "path_failed", id), 1);
    stage_free(s);
}

static void a_closed_door_changes_only_the_paths_through_it(void **state) {
    (void)state;
    stage *s = stage_of(TWO_DOORS);
    agent_id upper = stage_add(s, &PERSON, 1.5, 0.5), lower = stage_add(s, &PERSON, 1.5, 6.5);
    stage_go(s, upper, 9.5, 0.5, WALK);
    stage_go(s, lower, 9.5, 6.5, WALK);
    stage_run(s, 0.5);
    stage_set(s, 5, 1, '#');
    arena pool = {.memory = &s->memory};
    for (int slot = 0; slot < 2; slot++) {
        writer out = {.memory = &s->memory};
        write_table(&out, NULL);
        STEERING_SYSTEM.describe(s->steering, agent_in(s, slot), &out);
        write_end(&out);
        const value *waiting = value_get(value_decode(&pool, out.bytes, out.size), "waiting_for");
        assert_int_equal(waiting != NULL, agent_in(s, slot) == upper);
    }
    stage_finish(s, 14);
    assert_int_equal(stage_events(s, "arrived", NOBODY), 2);
    stage_free(s);
}

static void a_path_that_becomes_impossible_fails(void **state) {
    (void)state;
    stage *s = stage_of(TWO_DOORS);
    agent_id id = stage_add(s, &PERSON, 1.5, 3.5);
    stage_go(s, id, 9.5, 3.5, WALK);
    stage_run(s, 0.5);
    stage_set(s, 5, 1, '#');
    stage_set(s, 5, 5, '#');
    stage_run(s, 1);
    assert_int_equal(s->world->log.events.count, 1);
    assert_string_equal(last_event(s)->kind, "path_failed");
    assert_string_equal(last_event(s)->detail, "unreachable");
    assert_between(place_distance(last_event(s)->at, (place){4.5, 3.5, 0}), 0, 0.25);
    assert_int_equal(steering_status(s->steering, id), TRAVEL_FAILED);
    stage_free(s);
}

static void recovers_when_shoved_or_teleported_off_its_path(void **state) {
    (void)state;
    for (int teleported = 0; teleported < 2; teleported++) {
        stage *s = stage_of(TWO_DOORS);
        agent_id id = stage_add(s, &PERSON, 3.5, 1.5);
        stage_go(s, id, 9.5, 1.5, WALK);
        stage_run(s, 0.2);
        body_of(s, id)->position = (place){4.6, 3, 0};
        if (teleported) stage_teleport(s, id, 4.6, 3.5);
        stage_finish(s, 7);
        assert_between(distance_to(s, id, 9.5, 1.5), 0, 0.06);
        stage_free(s);
    }
}

static void hurries_to_make_up_ground_that_it_was_forced_to_give(void **state) {
    (void)state;
    stage *s = stage_open(20, 3);
    agent_id id = stage_add(s, &PERSON, 6, 1.5);
    stage_go(s, id, 19, 1.5, 0.7);
    stage_run(s, 1);
    body_of(s, id)->position.x -= 4;
    stage_run(s, 5);
    assert_no_glitches(s);
    assert_between(body_of(s, id)->velocity.x, 0.699, 0.701);
    stage_free(s);
}

static void a_replaced_stopped_or_dead_order_posts_nothing(void **state) {
    (void)state;
    stage *s = stage_open(12, 12);
    for (int i = 0; i < 4; i++)
        stage_go(s, stage_add(s, &PERSON, 1, 1 + 3 * i), 4, 1 + 3 * i, WALK);
    stage_run(s, 1);
    stage_go(s, agent_in(s, 0), 11, 1, WALK);
    steering_stop(s->steering, agent_in(s, 1));
    body_of(s, agent_in(s, 2))->alive = false;
    place fell = body_of(s, agent_in(s, 2))->position;
    stage_remove(s, agent_in(s, 3));
    stage_run(s, 5);
    assert_int_equal(s->world->log.events.count, 0);
    assert_between(distance_to(s, agent_in(s, 2), fell.x, fell.y), 0, 0);
    stage_free(s);
}

static void does_not_slow_for_a_goal_that_it_is_passing(void **state) {
    (void)state;
    stage *s = stage_open(20, 3);
    agent_id id = stage_add(s, &PERSON, 1, 1.5);
    place nearest;
    steering_go(s->steering, id, (destination){{8, 1.5, 0}, RUN, 0, true}, &nearest);
    stage_finish(s, 3);
    stage_run(s, 0.1);
    assert_between(body_of(s, id)->velocity.x, RUN - 1e-9, RUN + 1e-9);
    stage_run(s, 1);
    assert_between(body_of(s, id)->velocity.x, 0, 0);
    stage_free(s);
}

static void a_wavering_goal_does_not_start_and_stop_it(void **state) {
    (void)state;
    stage *s = stage_open(12, 4);
    agent_id id = stage_add(s, &PERSON, 1, 2);
    place nearest, rest = {0};
    for (int think = 0; think < 100; think++) {
        place goal = {6 + (think % 2 ? 0.08 : -0.08), 2, 0};
        steering_go(s->steering, id, (destination){goal, WALK, 1, false}, &nearest);
        stage_run(s, 0.1);
        if (think == 50) rest = body_of(s, id)->position;
    }
    assert_between(distance_to(s, id, rest.x, rest.y), 0, 0);
    assert_between(distance_to(s, id, 6.08, 2), 0.5, 1);
    stage_free(s);
}

static void a_flood_of_requests_is_spread_over_ticks_and_served_in_order(void **state) {
    (void)state;
    enum { SIDE = 160 };
    stage *s = forest(SIDE);
    for (int i = 0; i < SIDE; i++)
        stage_go(s, stage_add(s, &PERSON, i + 0.5, 0.5), SIDE - i - 0.5, SIDE - 0.5, WALK);
    stage_run(s, 0.2);
    canvas early = drawn(s);
    assert_in_range(early.shapes.count, 1, SIDE / 2);
    for (int i = 0; i < early.shapes.count; i++)
        assert_int_equal(early.shapes.items[i].owner.id, agent_in(s, i));
    stage_run(s, 3);
    assert_int_equal(drawn(s).shapes.count, SIDE);
    stage_free(s);
}

static void a_long_search_ends_though_its_goal_and_the_map_keep_changing(void **state) {
    (void)state;
    enum { SIDE = 400 };
    stage *s = forest(SIDE);
    agent_id id = stage_add(s, &PERSON, 0.5, 0.5);
    while (drawn(s).shapes.count == 0 && s->world->tick < 180) {
        stage_go(s, id, SIDE - 0.5 - s->world->tick % 2, SIDE - 0.5, WALK);
        stage_set(s, SIDE - 1, 0, s->world->tick % 2 ? '#' : '.');
        stage_step(s);
    }
    assert_in_range(s->world->tick, 2, 179);
    stage_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_round_a_wall_and_says_once_that_it_arrived),
        cmocka_unit_test(leaves_room_at_corners),
        cmocka_unit_test(an_unreachable_goal_fails_at_once_with_the_nearest_point),
        cmocka_unit_test(a_goal_against_a_wall_is_moved_clear),
        cmocka_unit_test(a_wide_body_takes_the_wide_gap_or_none),
        cmocka_unit_test(a_body_that_grows_plans_again),
        cmocka_unit_test(a_closed_door_changes_only_the_paths_through_it),
        cmocka_unit_test(a_path_that_becomes_impossible_fails),
        cmocka_unit_test(recovers_when_shoved_or_teleported_off_its_path),
        cmocka_unit_test(hurries_to_make_up_ground_that_it_was_forced_to_give),
        cmocka_unit_test(a_replaced_stopped_or_dead_order_posts_nothing),
        cmocka_unit_test(does_not_slow_for_a_goal_that_it_is_passing),
        cmocka_unit_test(a_wavering_goal_does_not_start_and_stop_it),
        cmocka_unit_test(a_flood_of_requests_is_spread_over_ticks_and_served_in_order),
        cmocka_unit_test(a_long_search_ends_though_its_goal_and_the_map_keep_changing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
