#include "stage.h"

#include "movement/traveller.h"

static const char CORRIDOR[] = "........................\n";

/* Two rooms, with a door at (10, 5). */
static stage *rooms(void) {
    stage *s = stage_open(21, 11);
    for (int y = 0; y < 11; y++)
        if (y != 5) stage_set(s, 10, y, '#');
    return s;
}

static agent_id send(stage *s, const body_def *def, vec2 from, vec2 to, double speed) {
    agent_id id = stage_add(s, def, from.x, from.y);
    stage_go(s, id, to.x, to.y, speed);
    return id;
}

/* Runs until all have arrived, and returns the least distance there was between any two. */
static double closest_until_finished(stage *s, double seconds) {
    const body *bodies = s->world->bodies.items;
    double closest = INFINITY;
    while (stage_anyone_going(s) && s->world->tick < ticks_from(seconds)) {
        stage_step(s);
        for (int i = 0; i < s->world->bodies.count; i++)
            for (int j = 0; j < i; j++)
                closest = min_of(closest, place_distance(bodies[i].position, bodies[j].position));
    }
    stage_finish(s, 0);
    return closest;
}

static void assert_all_still(stage *s) {
    stage_run(s, 1);
    size_t size = (size_t)s->world->bodies.count * sizeof(body);
    const body *before = memcpy(memory_alloc(&s->memory, size), s->world->bodies.items, size);
    stage_run(s, 1);
    EACH_SLOT (slot, s->world) {
        const body *now = &s->world->bodies.items[slot];
        assert_between(place_distance(before[slot].position, now->position), 0, 0);
        assert_between(now->facing, before[slot].facing, before[slot].facing);
    }
}

static void two_in_the_open_pass_without_touching_from_any_angle(void **state) {
    (void)state;
    for (int angle = 30; angle < 360; angle += 30) {
        stage *s = stage_open(14, 14);
        vec2 centre = {7, 7}, way = vec2_from_angle(angle);
        double speed = angle % 60 ? WALK : RUN;
        send(s, &PERSON, (vec2){1, 7}, (vec2){13, 7}, speed);
        agent_id other =
            send(s, &PERSON, vec2_along(centre, way, -6), vec2_along(centre, way, 6), speed);
        body_of(s, other)->facing = angle;
        assert_between(closest_until_finished(s, 12), 0.58, 2);
        stage_free(s);
    }
}

/* Travellers look ahead by turns, so it matters on which tick they set out. */
static void setting_out_on_any_tick(void (*trial)(int delay)) {
    for (int delay = 0; delay < REVIEW_TICKS; delay++)
        trial(delay);
}

static stage *after(stage *s, int ticks) {
    while (ticks--)
        stage_step(s);
    return s;
}

static void pass_three_who_stand(int delay) {
    stage *s = after(stage_open(12, 5), delay);
    const vec2 posts[] = {{4, 2.5}, {8, 2.2}, {8, 2.9}};
    body_def turret = PERSON;
    turret.kind = BODY_FIXED;
    for (int i = 0; i < COUNT_OF(posts); i++)
        stage_add(s, i == 0 ? &turret : &PERSON, posts[i].x, posts[i].y);
    send(s, &PERSON, (vec2){1, 2.5}, (vec2){11, 2.5}, WALK);
    assert_between(closest_until_finished(s, 9), 0.6, 1);
    for (int i = 0; i < COUNT_OF(posts); i++)
        assert_between(distance_to(s, agent_in(s, i), posts[i].x, posts[i].y), 0, i == 0 ? 0 : 0.1);
    stage_free(s);
}

static void goes_round_those_who_stand_and_hardly_moves_them(void **state) {
    (void)state;
    setting_out_on_any_tick(pass_three_who_stand);
}

static void files_pass_in_a_corridor_in_two_lanes(void **state) {
    (void)state;
    for (int each_way = 1; each_way <= 5; each_way += 4) {
        stage *s = stage_of(CORRIDOR);
        for (int i = 0; i < each_way; i++) {
            send(s, &PERSON, (vec2){1 + i, 0.5}, (vec2){19 + i, 0.5}, WALK);
            send(s, &PERSON, (vec2){19 + i, 0.5}, (vec2){1 + i, 0.5}, WALK);
        }
        assert_between(closest_until_finished(s, 16), 0.39, 0.6);
        stage_free(s);
    }
}

static void bodies_of_any_size_and_pace_pass_in_the_narrowest_corridor(void **state) {
    (void)state;
    static const struct {
        double radius, cell_size;
    } SIZES[] = {{0.2, 0.5}, {0.3, 1}, {0.45, 1}, {0.5, 1}, {0.6, 2}, {0.9, 2}};
    static const double SPEEDS[] = {0.5, WALK, RUN};
    for (int i = 0; i < COUNT_OF(SIZES) * COUNT_OF(SPEEDS) * 3; i++) {
        double metres = SIZES[i / 9].cell_size, speed = SPEEDS[i / 3 % 3];
        body_def def = PERSON;
        def.radius = SIZES[i / 9].radius;
        stage *s = stage_scaled(CORRIDOR, metres);
        vec2 left = {6 * metres, metres / 2}, right = {18 * metres, metres / 2};
        agent_id walker = send(s, &def, left, right, speed);
        agent_id other = stage_add(s, &def, 12 * metres, metres / 2);
        if (i % 3 == 1) stage_go(s, other, left.x, left.y, speed);
        if (i % 3 == 2) steering_drive(s->steering, other, (vec2){0, 0});
        stage_finish(s, 12 * metres / speed + 3);
        assert_between(distance_to(s, walker, right.x, right.y), 0, 0.06);
        stage_free(s);
    }
}

static void pass_one_in_a_doorway(int delay) {
    stage *s = after(rooms(), delay);
    agent_id standing = stage_add(s, &PERSON, 10.5, 5.5);
    agent_id walker = send(s, &PERSON, (vec2){6, 5.5}, (vec2){15, 5.5}, WALK);
    while (body_of(s, walker)->position.x < 9.85 && s->world->tick < 300)
        stage_step(s);
    assert_between(distance_to(s, standing, 10.5, 5.5), 0.08, 0.5);
    stage_finish(s, 5);
    assert_between(body_of(s, standing)->facing, 0, 0);
    stage_free(s);
}

static void one_who_stands_in_a_doorway_makes_way_before_it_is_touched(void **state) {
    (void)state;
    setting_out_on_any_tick(pass_one_in_a_doorway);
}

static void a_player_in_a_doorway_is_passed_and_not_moved(void **state) {
    (void)state;
    stage *s = rooms();
    agent_id player = stage_add(s, &PLAYER, 10.5, 5.5);
    steering_drive(s->steering, player, (vec2){0, 0});
    for (int i = 0; i < 6; i++)
        send(s, &PERSON, (vec2){i % 2 ? 6 : 15, 2 + i}, (vec2){i % 2 ? 17 : 4, 2 + i}, WALK);
    stage_finish(s, 20);
    assert_between(distance_to(s, player, 10.5, 5.5), 0, 0);
    stage_free(s);
}

static void a_player_cannot_push_through_a_guard(void **state) {
    (void)state;
    stage *s = stage_of(CORRIDOR);
    agent_id guard = stage_add(s, &PERSON, 6, 0.5), player = stage_add(s, &PLAYER, 2, 0.45);
    steering_drive(s->steering, player, (vec2){RUN, 0});
    stage_run(s, 4);
    assert_between(body_of(s, player)->position.x, 5.3, 5.5);
    assert_between(distance_to(s, guard, 6, 0.5), 0, 0.02);
    assert_no_glitches(s);
    stage_free(s);
}

static void the_dead_block_nobody(void **state) {
    (void)state;
    stage *s = stage_of(CORRIDOR);
    body_of(s, stage_add(s, &PERSON, 4, 0.5))->alive = false;
    send(s, &PERSON, (vec2){1, 0.5}, (vec2){8, 0.5}, WALK);
    assert_between(closest_until_finished(s, 6), 0, 0.02);
    stage_free(s);
}

static void send_twenty_through_a_door(int delay) {
    for (int trial = 0; trial < 4; trial++) {
        stage *s = after(rooms(), delay);
        for (int i = 0; i < 20; i++) {
            int row = i / 4;
            vec2 left = {3 + i % 4, 1.5 + 2 * row}, right = {15 + i % 4, left.y};
            bool back = trial % 2 && i % 2;
            send(s, &PERSON, back ? right : left, back ? left : right, trial < 2 ? WALK : RUN);
        }
        assert_between(closest_until_finished(s, 30), trial % 2 ? 0.15 : 0.4, 1);
        assert_int_equal(stage_events(s, "arrived", NOBODY), 20);
        stage_free(s);
    }
}

static void twenty_pass_a_door_one_way_or_both(void **state) {
    (void)state;
    setting_out_on_any_tick(send_twenty_through_a_door);
}

static void several_sent_to_one_point_settle_around_it_and_stay(void **state) {
    (void)state;
    stage *s = stage_open(16, 11);
    for (int i = 0; i < 8; i++)
        send(s, &PERSON, (vec2){i % 3 ? 1 : 15, 1.5 + i}, (vec2){9, 5.5}, WALK);
    stage_finish(s, 12);
    EACH_SLOT (slot, s->world) {
        assert_int_equal(stage_events(s, "arrived", agent_in(s, slot)), 1);
        assert_between(distance_to(s, agent_in(s, slot), 9, 5.5), 0, 2);
    }
    assert_all_still(s);
    EACH_SLOT (slot, s->world)
        stage_go(s, agent_in(s, slot), 9, 5.5, WALK);
    stage_finish(s, 0.02);
    stage_free(s);
}

static void an_occupied_goal_is_reached_from_next_to_it(void **state) {
    (void)state;
    for (int running = 0; running < 2; running++) {
        stage *s = stage_open(10, 5);
        agent_id standing = stage_add(s, &PERSON, 7, 2.5);
        agent_id id = send(s, &PERSON, (vec2){1, 2}, (vec2){7.1, 2.5}, running ? RUN : WALK);
        stage_finish(s, 6);
        assert_all_still(s);
        assert_between(distance_to(s, id, 7, 2.5), 0.58, 0.85);
        assert_between(distance_to(s, standing, 7, 2.5), 0, 0.02);
        stage_free(s);
    }
}

static void chasers_follow_through_a_door_and_stop_round_their_quarry(void **state) {
    (void)state;
    stage *s = rooms();
    agent_id player = stage_add(s, &PLAYER, 6, 5.5);
    for (int i = 0; i < 4; i++)
        stage_add(s, &PERSON, 1, 2 + 2 * i);
    for (int think = 0; think < 120; think++) {
        steering_drive(s->steering, player, (vec2){think < 40 ? 3 : 0, 0});
        destination quarry = {body_of(s, player)->position, RUN, 1, false};
        for (int slot = 1; slot <= 4; slot++)
            assert_true(steering_go(s->steering, agent_in(s, slot), quarry, &(place){0}));
        stage_run(s, 0.1);
    }
    stage_finish(s, 0);
    for (int slot = 1; slot <= 4; slot++)
        assert_between(distance_to(s, agent_in(s, slot), 18, 5.5), 0.55, 1 + 3 * 0.75);
    assert_all_still(s);
    stage_free(s);
}

static void patrols_that_share_waypoints_keep_going(void **state) {
    (void)state;
    enum { GUARDS = 6 };
    const place waypoints[] = {{8, 5.5, 0}, {10.5, 5.5, 0}, {14, 2, 0}, {10.5, 5.5, 0}};
    stage *s = rooms();
    int reached[GUARDS] = {0};
    for (int i = 0; i < GUARDS; i++)
        stage_add(s, &PERSON, i % 2 ? 7 : 13, 2 + i);
    for (int tick = 0; tick < 60 * 60; tick++) {
        EACH_SLOT (slot, s->world) {
            if (steering_status(s->steering, agent_in(s, slot)) == TRAVEL_GOING) continue;
            destination next = {waypoints[(slot + reached[slot]++) % 4], WALK, 0, slot < 3};
            assert_true(steering_go(s->steering, agent_in(s, slot), next, &(place){0}));
        }
        stage_step(s);
    }
    for (int i = 0; i < GUARDS; i++)
        assert_in_range(reached[i], 12, 40);
    assert_no_glitches(s);
    stage_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_in_the_open_pass_without_touching_from_any_angle),
        cmocka_unit_test(goes_round_those_who_stand_and_hardly_moves_them),
        cmocka_unit_test(files_pass_in_a_corridor_in_two_lanes),
        cmocka_unit_test(bodies_of_any_size_and_pace_pass_in_the_narrowest_corridor),
        cmocka_unit_test(one_who_stands_in_a_doorway_makes_way_before_it_is_touched),
        cmocka_unit_test(a_player_in_a_doorway_is_passed_and_not_moved),
        cmocka_unit_test(a_player_cannot_push_through_a_guard),
        cmocka_unit_test(the_dead_block_nobody),
        cmocka_unit_test(twenty_pass_a_door_one_way_or_both),
        cmocka_unit_test(several_sent_to_one_point_settle_around_it_and_stay),
        cmocka_unit_test(an_occupied_goal_is_reached_from_next_to_it),
        cmocka_unit_test(chasers_follow_through_a_door_and_stop_round_their_quarry),
        cmocka_unit_test(patrols_that_share_waypoints_keep_going),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
