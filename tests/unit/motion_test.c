#include "grid/clearance.h"
#include "stage.h"
#include "world/space.h"

static const char WINDING[] = "....#.......#...\n"
                              "....#..###..#...\n"
                              "....#..#....#...\n"
                              ".......#..###...\n"
                              "....#..#........\n"
                              "....#..#........\n";

static double turn_between(double a, double b) {
    return fabs(angle_between(a, b));
}

static void a_runner_keeps_to_its_rates_and_never_slides_backwards(void **state) {
    (void)state;
    stage *s = stage_of(WINDING);
    agent_id id = stage_add(s, &PERSON, 1, 0.6);
    const body *b = body_of(s, id);
    stage_go(s, id, 14.5, 0.6, RUN);
    while (stage_anyone_going(s) && s->world->tick < 1200) {
        if (s->world->tick == 400) stage_go(s, id, 1, 0.6, RUN);
        body was = *b;
        stage_step(s);
        assert_between(vec2_distance(was.velocity, b->velocity) / TICK_SECONDS, 0, 10.001);
        assert_between(turn_between(was.facing, b->facing) / TICK_SECONDS, 0, 300.001);
        assert_between(vec2_length(b->velocity), 0, RUN + 1e-9);
        assert_between(vec2_dot(b->velocity, vec2_from_angle(b->facing)), -1, RUN + 1e-9);
    }
    assert_between(distance_to(s, id, 1, 0.6), 0, 0.06);
    stage_free(s);
}

static void a_runner_does_not_orbit_a_goal_beside_it(void **state) {
    (void)state;
    for (int angle = 0; angle < 360; angle += 30) {
        stage *s = stage_open(30, 10);
        agent_id id = stage_add(s, &PERSON, 1, 5);
        stage_go(s, id, 29, 5, RUN);
        stage_run(s, 2);
        place goal = place_along(body_of(s, id)->position, vec2_from_angle(angle), 0.6);
        stage_go(s, id, goal.x, goal.y, RUN);
        stage_finish(s, 2.2);
        stage_free(s);
    }
}

static void a_driven_body_answers_at_once_and_slides_along_walls(void **state) {
    (void)state;
    stage *s = stage_open(20, 3);
    agent_id id = stage_add(s, &PLAYER, 15, 1.5);
    steering_drive(s->steering, id, (vec2){-RUN, 0});
    stage_run(s, 0.25);
    assert_between(body_of(s, id)->velocity.x, -RUN, -RUN);
    assert_between(turn_between(body_of(s, id)->facing, 180), 0, 1e-6);
    steering_drive(s->steering, id, (vec2){-3, -3});
    stage_run(s, 2);
    assert_between(body_of(s, id)->position.y, 0.3 - 1e-5, 0.3 + 1e-5);
    assert_between(vec2_distance(body_of(s, id)->velocity, (vec2){-3, 0}), 0, 0.01);
    assert_no_glitches(s);
    stage_free(s);
}

static void walks_one_way_while_facing_another(void **state) {
    (void)state;
    stage *s = stage_open(10, 10);
    agent_id id = stage_add(s, &PERSON, 8, 5);
    steering_face(s->steering, id, (aim){.kind = AIM_POINT, .point = {9.5, 5}});
    steering_crouch(s->steering, id, true);
    stage_go(s, id, 2, 5, WALK);
    stage_finish(s, 4.7);
    assert_between(turn_between(body_of(s, id)->facing, 0), 0, 1e-6);
    assert_true(body_of(s, id)->crouching);
    steering_reset(s->steering, id);
    stage_step(s);
    assert_false(body_of(s, id)->crouching);
    stage_free(s);
}

static void turns_its_body_to_look_only_when_it_must(void **state) {
    (void)state;
    stage *s = stage_open(4, 4);
    agent_id id = stage_add(s, &PERSON, 2, 2);
    const body *b = body_of(s, id);
    steering_look(s->steering, id, (aim){.kind = AIM_ANGLE, .angle = -60});
    stage_run(s, 0.1);
    assert_between(b->gaze, 319.9, 320.1);
    stage_run(s, 1);
    assert_between(b->gaze, 300, 300);
    assert_between(b->facing, 0, 0);
    steering_look(s->steering, id, (aim){.kind = AIM_ANGLE, .angle = 170});
    for (int tick = 0; tick < 60; tick++) {
        stage_step(s);
        assert_between(turn_between(b->facing, b->gaze), 0, 75.001);
    }
    assert_between(b->gaze, 170, 170);
    steering_face(s->steering, id, (aim){.kind = AIM_ANGLE, .angle = 60});
    stage_run(s, 1);
    assert_between(b->gaze, 134.9, 135.1);
    stage_free(s);
}

static void fixed_and_bodiless_agents_only_turn(void **state) {
    (void)state;
    for (body_kind kind = BODY_NONE; kind <= BODY_FIXED; kind++) {
        stage *s = stage_of(WINDING);
        body_def camera = PERSON;
        camera.kind = kind;
        agent_id id = stage_add(s, &camera, 4.5, 1.5);
        place nearest;
        assert_false(
            steering_go(s->steering, id, (destination){{1, 1, 0}, WALK, 0, false}, &nearest));
        steering_drive(s->steering, id, (vec2){0, 1});
        stage_run(s, 1);
        assert_between(distance_to(s, id, 4.5, 1.5), 0, 0);
        assert_between(turn_between(body_of(s, id)->facing, 90), 0, 1e-6);
        assert_no_glitches(s);
        stage_free(s);
    }
}

static void steps_out_of_a_cell_that_becomes_a_wall(void **state) {
    (void)state;
    stage *s = stage_open(5, 5);
    agent_id id = stage_add(s, &PERSON, 2.8, 2.5);
    stage_step(s);
    stage_set(s, 2, 2, '#');
    stage_step(s);
    assert_true(space_fits(s->world, body_of(s, id)->position, bulk_round(PERSON.radius)));
    assert_between(distance_to(s, id, 3.3, 2.5), 0, 0.01);
    assert_no_glitches(s);
    stage_free(s);
}

static void bodies_put_on_one_spot_part_and_come_to_rest(void **state) {
    (void)state;
    enum { HEAP = 12 };
    stage *s = stage_open(10, 10);
    for (int i = 0; i < HEAP; i++)
        stage_add(s, &PERSON, 5, 5);
    stage_run(s, 3);
    body rested[HEAP];
    memcpy(rested, s->world->bodies.items, sizeof rested);
    stage_run(s, 1);
    for (int i = 0; i < HEAP; i++) {
        assert_between(distance_to(s, agent_in(s, i), rested[i].position.x, rested[i].position.y),
                       0, 0);
        for (int j = 0; j < i; j++)
            assert_between(place_distance(rested[i].position, rested[j].position), 0.58, 4);
    }
    assert_no_glitches(s);
    stage_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_keeps_to_its_rates_and_never_slides_backwards),
        cmocka_unit_test(a_runner_does_not_orbit_a_goal_beside_it),
        cmocka_unit_test(a_driven_body_answers_at_once_and_slides_along_walls),
        cmocka_unit_test(walks_one_way_while_facing_another),
        cmocka_unit_test(turns_its_body_to_look_only_when_it_must),
        cmocka_unit_test(fixed_and_bodiless_agents_only_turn),
        cmocka_unit_test(steps_out_of_a_cell_that_becomes_a_wall),
        cmocka_unit_test(bodies_put_on_one_spot_part_and_come_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
