/* The game's obstacles, and how agents get round them. */
#include "base/random.h"
#include "movement/obstacles.h"
#include "packed_world.h"

#include <math.h>

static const double BODY = 0.3;

/* Two rooms, with a door at (10, 2) on the straight way and another at (10, 7). */
#define ROOMS                                                                                      \
    "map = [[\n"                                                                                   \
    "####################\n#.........#........#\n#..................#\n#.........#........#\n"     \
    "#.........#........#\n#.........#........#\n#.........#........#\n#..................#\n"     \
    "####################]]"
#define WALKER "spawns = { { archetype = 'walker', name = 'guard', x = 1.5, y = 2.5 } }"

static const skulk_point GOAL = {17.5, 2.5};

static skulk_world *open_rooms(pack *p, const char *level) {
    pack_put(p, "yard.lua", level ? level : "return { " ROOMS ", " WALKER " }");
    pack_put(p, "mine/archetypes/walker.lua",
             "return { extends = 'hunter', skills = { 'errand' }, body = { radius = 0.3 } }");
    pack_put(p, "mine/skills/errand.lua",
             "return { start = 'go', states = { go = { enter = function(self, agent)\n"
             "agent:go({ x = 17.5, y = 2.5 }, 2) end } } }");
    return pack_world(p);
}

static skulk_obstacle barrel(double x, double y, double radius) {
    skulk_obstacle made = skulk_default_obstacle();
    made.x = x;
    made.y = y;
    made.radius = radius;
    return made;
}

static skulk_obstacle crate(double x, double y, double length, double width, double facing) {
    skulk_obstacle made = barrel(x, y, 0);
    made.length = length;
    made.width = width;
    made.facing = facing;
    return made;
}

/* Worked out apart from the runtime's geometry. */
static double gap_to(const skulk_obstacle *thing, double x, double y) {
    double turn = thing->facing * acos(-1) / 180, dx = x - thing->x, dy = y - thing->y;
    return hypot(fmax(fabs(dx * cos(turn) + dy * sin(turn)) - thing->length / 2, 0),
                 fmax(fabs(dy * cos(turn) - dx * sin(turn)) - thing->width / 2, 0)) -
           thing->radius;
}

typedef struct trip {
    skulk_obstacle things[8];
    int count;
    bool hosted, untold;

    const char *end; /* "arrived", the cause of a failure, or NULL */
    int ticks, glitches, bumps;
    double least_gap, lowest; /* the second is the greatest y that it came to */
    skulk_agent_state last;
} trip;

/* The harshest physics: a step that would end in an obstacle is not taken at all. */
static void move_hosted(skulk_world *world, trip *t) {
    skulk_intent wants = {.size = sizeof wants};
    assert_ok(skulk_agent_get_intent(world, guard_of(world), &wants));
    skulk_pose pose = skulk_default_pose();
    pose.x = t->last.x + wants.velocity_x / 60;
    pose.y = t->last.y + wants.velocity_y / 60;
    pose.velocity_x = wants.velocity_x;
    pose.velocity_y = wants.velocity_y;
    for (int i = 0; i < t->count; i++) {
        if (gap_to(&t->things[i], pose.x, pose.y) >= BODY - 0.01) continue;
        pose = (skulk_pose){sizeof pose, t->last.x, t->last.y, .facing = NAN, .gaze = NAN};
        t->bumps++;
    }
    assert_ok(skulk_agent_set_pose(world, guard_of(world), &pose));
}

static void travel(skulk_world *world, trip *t) {
    t->least_gap = INFINITY;
    t->last = state_of(world, guard_of(world));
    for (t->end = NULL, t->ticks = 0; !t->end && t->ticks < 30 * 60; t->ticks++) {
        for (int i = 0; i < t->count; i++) {
            t->things[i].x += t->things[i].velocity_x / 60;
            t->things[i].y += t->things[i].velocity_y / 60;
            if (!t->untold) assert_ok(skulk_world_set_obstacle(world, i, &t->things[i]));
        }
        if (t->hosted) move_hosted(world, t);
        run(world, 1);
        t->last = state_of(world, guard_of(world));
        t->lowest = fmax(t->lowest, t->last.y);
        for (int i = 0; i < t->count; i++)
            t->least_gap = fmin(t->least_gap, gap_to(&t->things[i], t->last.x, t->last.y) - BODY);
        t->glitches += event_of(world, "glitch").kind != NULL;
        t->end =
            event_of(world, "arrived").kind ? "arrived" : event_of(world, "path_failed").detail;
    }
}

static trip try_trip(pack *p, trip t, const char *expected) {
    skulk_world *world = open_rooms(p, NULL);
    travel(world, &t);
    if (!t.end || strcmp(t.end, expected) != 0 || t.glitches > 0 || t.least_gap < -0.02)
        fail_msg("%s: %s at (%g, %g) after %d ticks, with %d glitches and a gap of %g",
                 t.hosted ? "hosted" : "not hosted", t.end ? t.end : "still going", t.last.x,
                 t.last.y, t.ticks, t.glitches, t.least_gap);
    skulk_world_destroy(world);
    return t;
}

#define BOTH_WAYS(hosted) for (int hosted = 0; hosted <= 1; hosted++)

static void a_hosted_guard_gets_past_a_barrel_only_if_skulk_is_told_of_it(void **state) {
    skulk_world *world = open_rooms(*state, NULL);
    trip blind = {{barrel(5.5, 2.5, 0.4)}, 1, .hosted = true, .untold = true};
    travel(world, &blind);
    assert_true(!blind.end && blind.last.x < 5 && blind.glitches > 0);
    skulk_world_destroy(world);

    BOTH_WAYS(hosted) {
        trip told =
            try_trip(*state, (trip){{barrel(5.5, 2.5, 0.4)}, 1, .hosted = hosted}, "arrived");
        assert_true(told.bumps == 0 && told.ticks < 10 * 60 && told.lowest < 4);
    }
}

static void a_blocked_door_sends_it_round_by_the_other(void **state) {
    BOTH_WAYS(hosted) {
        assert_true(
            try_trip(*state, (trip){{barrel(10.5, 2.5, 0.3)}, 1, .hosted = hosted}, "arrived")
                .lowest > 7);
        /* A plank that lies between the middles of the cells. */
        trip fenced = {{crate(6, 3.5, 0.05, 5, 0)}, 1, .hosted = hosted};
        assert_true(try_trip(*state, fenced, "arrived").lowest > 6);
    }
}

static void it_plans_again_when_its_way_is_blocked_as_it_walks(void **state) {
    BOTH_WAYS(hosted) {
        skulk_world *world = open_rooms(*state, NULL);
        run(world, 60);
        trip t = {{crate(10.5, 2.5, 0.8, 0.8, 0)}, 1, .hosted = hosted};
        travel(world, &t);
        assert_string_equal(t.end, "arrived");
        assert_true(t.lowest > 7 && t.glitches == 0);
        skulk_world_destroy(world);
    }
}

static void with_every_way_blocked_the_order_fails_until_one_is_cleared(void **state) {
    trip walled = {{barrel(10.5, 2.5, 0.3), barrel(10.5, 7.5, 0.3)}, .count = 2};
    BOTH_WAYS(hosted) {
        walled.hosted = hosted;
        assert_true(try_trip(*state, walled, "blocked").last.x < 10.5);
    }
    skulk_world *world = open_rooms(*state, NULL);
    assert_ok(skulk_world_set_obstacle(world, 0, &walled.things[0]));
    assert_ok(skulk_world_set_obstacle(world, -7, &walled.things[1]));
    run(world, 270);
    assert_ok(skulk_world_set_obstacle(world, -7, NULL));
    assert_non_null(await_event(world, "arrived", 900).kind);
    skulk_world_destroy(world);
}

static void it_stops_beside_an_obstacle_that_rests_on_its_goal(void **state) {
    BOTH_WAYS(hosted) {
        trip t =
            try_trip(*state, (trip){{barrel(GOAL.x, GOAL.y, 0.5)}, 1, .hosted = hosted}, "arrived");
        assert_true(hypot(t.last.x - GOAL.x, t.last.y - GOAL.y) < 1.2 && t.last.x < GOAL.x);
    }
}

static void it_keeps_clear_of_a_cart_from_any_side(void **state) {
    BOTH_WAYS(hosted) {
        for (int degrees = 0; degrees < 360; degrees += 45) {
            /* It would meet a guard who took no notice at (6, 2.5), after 2.3 s. */
            double vx = cos(degrees * acos(-1) / 180), vy = sin(degrees * acos(-1) / 180);
            trip t = {
                {crate(6 - 2.3 * vx, 2.5 - 2.3 * vy, 1.2, 0.7, degrees)}, 1, .hosted = hosted};
            t.things[0].velocity_x = vx;
            t.things[0].velocity_y = vy;
            assert_true(try_trip(*state, t, "arrived").least_gap > 0);
        }
    }
}

/* The far room is left clear, and so are the doors, so there is always a way. */
static void it_gets_through_any_scatter(void **state) {
    random_stream dice = random_seeded(19, 0);
    for (int round = 0; round < 24; round++) {
        trip t = {.count = 6, .hosted = round % 2};
        for (int i = 0; i < t.count; i++) {
            double x = 3.5 + 4 * random_unit(&dice), y = 1 + 4 * random_unit(&dice);
            t.things[i] =
                i % 2 ? barrel(x, y, 0.2 + 0.5 * random_unit(&dice))
                      : crate(x, y, 0.3 + 1.7 * random_unit(&dice), 0.4, 360 * random_unit(&dice));
        }
        try_trip(*state, t, "arrived");
    }
}

static void a_driven_body_slides_round_one_and_is_pushed_by_one(void **state) {
    skulk_world *world = open_rooms(
        *state, "return { " ROOMS ", spawns = { { archetype = 'player', x = 2, y = 4.4 } } }");
    skulk_agent player = skulk_world_player(world);
    skulk_obstacle thing = barrel(5, 4.5, 0.6);
    skulk_input stick = skulk_default_input();
    stick.move_x = 1;
    assert_ok(skulk_world_set_obstacle(world, 1, &thing));
    assert_ok(skulk_agent_set_input(world, player, &stick));
    skulk_agent_state now = state_of(world, player);
    for (int tick = 0; tick < 400 && now.x < 6.5; tick++) {
        run(world, 1);
        now = state_of(world, player);
        assert_true(gap_to(&thing, now.x, now.y) > now.radius - 0.002);
    }
    assert_true(now.x >= 6.5);
    assert_ok(skulk_agent_set_input(world, player, NULL));
    for (int tick = 0; tick < 250; tick++) {
        thing = crate(9 - tick * 0.02, 4.5, 0.5, 6, 0);
        assert_ok(skulk_world_set_obstacle(world, 1, &thing));
        run(world, 1);
    }
    assert_true(state_of(world, player).x < 3.75);
    skulk_world_destroy(world);
}

static void one_on_another_floor_is_in_nobodys_way(void **state) {
    for (int z = 0; z <= 3; z += 3) {
        skulk_world *world = open_rooms(*state, "return { storeys = { { " ROOMS
                                                " }, { z = 3, " ROOMS " } }, " WALKER " }");
        trip t = {{barrel(10.5, 2.5, 0.3)}, .count = 1};
        t.things[0].z = z;
        travel(world, &t);
        assert_string_equal(t.end, "arrived");
        assert_int_equal(t.lowest > 7, z == 0);
        skulk_world_destroy(world);
    }
}

static void they_are_saved_rewound_and_drawn(void **state) {
    pack *p = *state;
    p->def.history_limit = SKULK_USUAL_HISTORY;
    skulk_world *world = open_rooms(p, NULL), *restored;
    skulk_obstacle door = barrel(10.5, 2.5, 0.3), cart = crate(4, 2.4, 1, 1, 30);
    assert_ok(skulk_world_set_obstacle(world, 1, &door));
    run(world, 30);
    assert_ok(skulk_world_set_obstacle(world, 0, &cart));
    run(world, 30);
    const void *save;
    size_t size;
    assert_ok(skulk_world_save(world, &save, &size));
    assert_ok(skulk_world_restore(&p->def, save, size, &restored, NULL));
    run(world, 400);
    run(restored, 400);
    assert_true(hash_of(world) == hash_of(restored));
    for (int tick = 10, expected = 1; tick <= 460; tick += 450, expected++) {
        assert_ok(skulk_world_seek(world, tick));
        assert_ok(
            skulk_world_draw(world, SKULK_LAYER_THINGS, (skulk_point){0, 0}, (skulk_point){20, 9}));
        skulk_shape shape = {.size = sizeof shape};
        int drawn = 0;
        for (int i = 0; skulk_world_shape(world, i, &shape); i++)
            drawn += shape.style == SKULK_STYLE_OBSTACLE;
        assert_int_equal(drawn, expected);
    }
    assert_true(hash_of(world) == hash_of(restored));
    skulk_world_destroy(world);
    skulk_world_destroy(restored);
}

static void a_bad_one_is_refused_with_the_cause(void **state) {
    skulk_world *world = open_rooms(*state, NULL);
    uint64_t before = hash_of(world);
    const struct {
        skulk_obstacle thing;
        const char *cause;
    } cases[] = {{barrel(NAN, 1, 1), "\"x\""},
                 {barrel(1, 1, -1), "\"radius\""},
                 {crate(1, 1, 2, 0, 0), "obstacle 4 needs a radius"},
                 {{0}, "skulk_default_obstacle"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(skulk_world_set_obstacle(world, 4, &cases[i].thing));
        assert_non_null(strstr(skulk_world_error(world), cases[i].cause));
    }
    assert_refused(skulk_world_set_obstacle(world, 4, NULL));
    assert_string_equal(skulk_world_error(world), "there is no obstacle 4");
    assert_true(hash_of(world) == before);
    skulk_obstacle thing = barrel(1, 1, 1);
    for (int id = 0; id < MOST_OBSTACLES; id++)
        assert_ok(skulk_world_set_obstacle(world, id, &thing));
    assert_refused(skulk_world_set_obstacle(world, -1, &thing));
    assert_ok(skulk_world_set_obstacle(world, 0, &thing));
    skulk_world_destroy(world);
}

static void a_sweep_agrees_with_small_steps(void **state) {
    (void)state;
    random_stream dice = random_seeded(4, 0);
    for (int round = 0; round < 2000; round++) {
        skulk_obstacle shape = crate(0, 0, round % 3 ? 3 * random_unit(&dice) : 0,
                                     round % 3 ? random_unit(&dice) : 0, 360 * random_unit(&dice));
        shape.radius = round % 3 == 1 ? 0 : random_unit(&dice);
        obstacle thing = {.radius = shape.radius,
                          .length = shape.length,
                          .width = shape.width,
                          .along = vec2_from_angle(shape.facing)};
        vec2 ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i].x = 8 * random_unit(&dice) - 4;
            ends[i].y = 8 * random_unit(&dice) - 4;
        }
        double least = INFINITY;
        for (int step = 0; step <= 400; step++) {
            vec2 at = vec2_lerp(ends[0], ends[1], step / 400.0);
            least = fmin(least, gap_to(&shape, at.x, at.y));
        }
        if (gap_to(&shape, ends[0].x, ends[0].y) > BODY && fabs(least - BODY) > 0.02)
            assert_int_equal(obstacle_lets_by(&thing, ends[0], ends[1], BODY), least > BODY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_PACK(a_hosted_guard_gets_past_a_barrel_only_if_skulk_is_told_of_it),
        WITH_PACK(a_blocked_door_sends_it_round_by_the_other),
        WITH_PACK(it_plans_again_when_its_way_is_blocked_as_it_walks),
        WITH_PACK(with_every_way_blocked_the_order_fails_until_one_is_cleared),
        WITH_PACK(it_stops_beside_an_obstacle_that_rests_on_its_goal),
        WITH_PACK(it_keeps_clear_of_a_cart_from_any_side),
        WITH_PACK(it_gets_through_any_scatter),
        WITH_PACK(a_driven_body_slides_round_one_and_is_pushed_by_one),
        WITH_PACK(one_on_another_floor_is_in_nobodys_way),
        WITH_PACK(they_are_saved_rewound_and_drawn),
        WITH_PACK(a_bad_one_is_refused_with_the_cause),
        cmocka_unit_test(a_sweep_agrees_with_small_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
