#include "stage.h"

static const char ROOMS[] = "......#.....\n"
                            "......#.....\n"
                            "............\n";

typedef enum nagging { LEFT_ALONE, SAME_GOAL, STOP_AND_GO, WAVERING_GOAL, NAGGINGS } nagging;

/* Holds a walker where it is, as something in a game's own physics might. */
static void pin(stage *s, agent_id id, double seconds, nagging orders) {
    place at = body_of(s, id)->position;
    for (int tick = 0; tick < ticks_from(seconds); tick++) {
        if (orders == STOP_AND_GO) steering_reset(s->steering, id);
        if (orders != LEFT_ALONE)
            stage_go(s, id, orders == WAVERING_GOAL ? 11 - tick % 4 : 11, 0.5, WALK);
        stage_step(s);
        body_of(s, id)->position = at;
    }
}

static void stuck_is_reported_once_after_four_seconds_whatever_the_orders(void **state) {
    (void)state;
    for (nagging orders = LEFT_ALONE; orders < NAGGINGS; orders++) {
        stage *s = stage_of(ROOMS);
        agent_id id = stage_add(s, &PERSON, 1, 0.5);
        stage_go(s, id, 11, 0.5, WALK);
        pin(s, id, 3.9, orders);
        assert_no_glitches(s);
        pin(s, id, 0.2, orders);
        assert_int_equal(s->world->glitches[GLITCH_STUCK], 1);
        pin(s, id, 6, orders);
        assert_int_equal(s->world->glitches[GLITCH_STUCK], 1);
        stage_run(s, 1);
        pin(s, id, 4.1, orders);
        assert_int_equal(s->world->glitches[GLITCH_STUCK], 2);
        stage_free(s);
    }
}

static void covering_the_same_ground_again_is_stuck(void **state) {
    (void)state;
    stage *s = stage_of(ROOMS);
    agent_id id = stage_add(s, &PERSON, 3, 2.5);
    stage_go(s, id, 11, 2.5, WALK);
    for (int i = 0; i < 20; i++) {
        stage_run(s, 0.3);
        body_of(s, id)->position = (place){5.5, 0.5, 0};
    }
    assert_int_equal(s->world->glitches[GLITCH_STUCK], 1);
    stage_free(s);
}

static void being_outrun_or_driving_into_a_wall_is_not_stuck(void **state) {
    (void)state;
    stage *s = stage_open(60, 4);
    agent_id chaser = stage_add(s, &PERSON, 1, 1), player = stage_add(s, &PLAYER, 1, 3);
    steering_drive(s->steering, player, (vec2){-WALK, 0});
    for (int think = 0; think < 100; think++) {
        stage_go(s, chaser, 5 + think * RUN / 10, 1, WALK);
        stage_run(s, 0.1);
    }
    assert_between(body_of(s, chaser)->position.x, 14, 15);
    assert_no_glitches(s);
    stage_free(s);
}

static void a_teleport_into_a_wall_is_reported_once_and_mended(void **state) {
    (void)state;
    stage *s = stage_of(ROOMS);
    agent_id id = stage_add(s, &PERSON, 1, 1);
    stage_teleport(s, id, 6.2, 0.5);
    stage_run(s, 1);
    assert_int_equal(s->world->glitches[GLITCH_IN_WALL], 1);
    assert_between(distance_to(s, id, 5.7, 0.5), 0, 0.01);
    stage_free(s);
}

static void a_body_with_nowhere_to_stand_is_reported_once(void **state) {
    (void)state;
    stage *s = stage_of("#.#\n");
    stage_add(s, &PERSON, 1.5, 0.5);
    stage_run(s, 1);
    stage_set(s, 1, 0, '#');
    stage_run(s, 1);
    assert_int_equal(s->world->glitches[GLITCH_IN_WALL], 1);
    stage_free(s);
}

static void a_deep_overlap_is_reported_once_after_a_second(void **state) {
    (void)state;
    stage *s = stage_open(6, 6);
    body_def small = PERSON, large = PERSON;
    small.kind = large.kind = BODY_FIXED;
    large.radius = 0.9;
    stage_add(s, &large, 2, 2);
    agent_id id = stage_add(s, &small, 3.2 - 0.14, 2);
    stage_run(s, 2);
    stage_teleport(s, id, 3.2 - 0.16, 2);
    stage_run(s, 1);
    assert_no_glitches(s);
    stage_step(s);
    assert_int_equal(s->world->glitches[GLITCH_OVERLAP], 1);
    stage_run(s, 3);
    assert_int_equal(s->world->glitches[GLITCH_OVERLAP], 1);
    stage_free(s);
}

static void two_shut_in_one_cell_overlap(void **state) {
    (void)state;
    stage *s = stage_of("#.#\n");
    body_def stout = PERSON;
    stout.radius = 0.45;
    stage_add(s, &stout, 1.5, 0.5);
    stage_add(s, &stout, 1.5, 0.5);
    stage_run(s, 3);
    assert_int_equal(s->world->glitches[GLITCH_OVERLAP], 1);
    assert_int_equal(s->world->glitches[GLITCH_IN_WALL], 0);
    stage_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stuck_is_reported_once_after_four_seconds_whatever_the_orders),
        cmocka_unit_test(covering_the_same_ground_again_is_stuck),
        cmocka_unit_test(being_outrun_or_driving_into_a_wall_is_not_stuck),
        cmocka_unit_test(a_teleport_into_a_wall_is_reported_once_and_mended),
        cmocka_unit_test(a_body_with_nowhere_to_stand_is_reported_once),
        cmocka_unit_test(a_deep_overlap_is_reported_once_after_a_second),
        cmocka_unit_test(two_shut_in_one_cell_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
