/* What a frame asks of a world must follow the view, and not the population. */
#include "whole_world.h"

#include "base/random.h"
#include "combat/armory.h"

/* A yard on the left, and beyond its wall a field for a crowd. */
static const char LEVEL[] =
    "local row = ('.'):rep(30) .. '#' .. ('.'):rep(169) .. '\\n'\n"
    "return { map = row:rep(60), spawns = {\n"
    "  { archetype = 'player', name = 'player', x = 3.5, y = 3.5 },\n"
    "  { archetype = 'hunter', name = 'near', x = 20.5, y = 20.5 },\n"
    "  { archetype = 'hunter', name = 'far', x = 20.5, y = 45.5, facing = 270 },\n"
    "} }";

static const skulk_frame YARD = {
    .layers = SKULK_LAYER_ALL & ~SKULK_LAYER_EXPOSURE, .max = {25, 30}, .reach = 5};

/* The crowd starts just out of reach of the yard, though it would see and hear into it. */
static skulk_world *with_crowd(int count) {
    skulk_world *handle = whole_world(LEVEL);
    for (int i = 0; i < count; i++) {
        int column = i / 50, row = i % 50;
        skulk_spawn_def def = skulk_default_spawn_def();
        def.archetype = "hunter";
        def.x = 32.5 + column;
        def.y = 0.5 + row;
        assert_int_equal(skulk_world_spawn(handle, &def, NULL), SKULK_OK);
    }
    assert_int_equal(skulk_world_step(handle), SKULK_OK);
    return handle;
}

static skulk_drawing drawn(skulk_world *handle, skulk_frame frame) {
    skulk_drawing drawing;
    assert_int_equal(skulk_world_draw_frame(handle, &frame, &drawing), SKULK_OK);
    return drawing;
}

static int shapes_of(skulk_drawing drawing, skulk_agent owner) {
    int count = 0;
    for (int i = 0; i < drawing.count; i++)
        count += drawing.shapes[i].owner.id == owner.id;
    return count;
}

static int points_in(skulk_drawing drawing) {
    const skulk_shape *last = &drawing.shapes[drawing.count - 1];
    return (int)(last->points - drawing.shapes->points) + last->count;
}

static void a_crowd_out_of_view_adds_no_shapes(void **state) {
    (void)state;
    skulk_world *few = with_crowd(0), *many = with_crowd(2000);
    int shapes = drawn(few, YARD).count;
    assert_true(shapes > 0);
    assert_int_equal(drawn(many, YARD).count, shapes);
    assert_int_equal(skulk_world_count_agents(many, YARD.min, YARD.max, 100), 2);

    skulk_frame wider = YARD;
    wider.max.x = 35;
    assert_true(drawn(many, wider).count > 10 * shapes);
    assert_int_equal(skulk_world_count_agents(many, wider.min, wider.max, 50), 50);
    skulk_world_destroy(few);
    skulk_world_destroy(many);
}

static void generated_routes_come_and_go_with_their_agents(void **state) {
    (void)state;
    skulk_world *handle = whole_world(LEVEL);
    assert_int_equal(skulk_world_populate(handle, "hunter", 20), SKULK_OK);
    skulk_frame frame = {.layers = SKULK_LAYER_ROUTES, .max = {200, 60}};
    assert_int_equal(drawn(handle, frame).count, 20);
    frame.max = (skulk_point){30, 30};
    int placed = 2, in_view = skulk_world_count_agents(handle, frame.min, frame.max, 100);
    assert_in_range(drawn(handle, frame).count, 1, in_view - placed);
    skulk_world_destroy(handle);
}

static void reach_and_only_choose_whose_shapes_are_drawn(void **state) {
    (void)state;
    skulk_world *handle = with_crowd(0);
    skulk_agent near = skulk_world_find_agent(handle, "near"),
                far = skulk_world_find_agent(handle, "far");
    skulk_frame frame = YARD;
    assert_int_equal(shapes_of(drawn(handle, frame), far), 0);
    frame.reach = INFINITY;
    assert_true(shapes_of(drawn(handle, frame), far) > 0);
    frame.only = far;
    assert_true(shapes_of(drawn(handle, frame), far) > 0);
    assert_int_equal(shapes_of(drawn(handle, frame), near), 0);
    skulk_world_destroy(handle);
}

static void sight_has_fewer_points_from_afar(void **state) {
    (void)state;
    skulk_world *handle = with_crowd(0);
    skulk_frame frame = {.layers = SKULK_LAYER_SIGHT, .max = YARD.max};
    int fine = points_in(drawn(handle, frame));
    frame.grain = 0.04;
    assert_int_equal(points_in(drawn(handle, frame)), fine);
    frame.grain = 1;
    assert_true(points_in(drawn(handle, frame)) < fine / 5);
    skulk_world_destroy(handle);
}

static void check_specks(skulk_world *handle, skulk_point min, skulk_point max) {
    const skulk_speck *specks;
    int count, found = 0;
    assert_int_equal(skulk_world_specks(handle, min, max, &specks, &count), SKULK_OK);
    for (skulk_agent each = {0}; (each = skulk_world_next_agent(handle, each)).id;) {
        skulk_agent_state now = {.size = sizeof now};
        assert_int_equal(skulk_agent_get(handle, each, &now), SKULK_OK);
        if (!(now.x >= min.x && now.x <= max.x && now.y >= min.y && now.y <= max.y)) continue;
        assert_true(found < count);
        assert_int_equal(specks[found].agent.id, each.id);
        assert_true(specks[found].at.x == now.x && specks[found].at.y == now.y);
        assert_string_equal(specks[found++].faction, now.faction);
    }
    assert_int_equal(count, found);
    assert_int_equal(skulk_world_count_agents(handle, min, max, INT32_MAX), found);
}

static void specks_are_just_the_agents_in_a_box(void **state) {
    (void)state;
    skulk_world *handle = with_crowd(500);
    assert_int_equal(skulk_agent_remove(handle, skulk_world_find_agent(handle, "near")), SKULK_OK);
    random_stream random = random_seeded(1, 0);
    for (int i = 0; i < 50; i++) {
        skulk_point min = {random_between(&random, -10, 50), 0};
        min.y = random_between(&random, -10, 50);
        check_specks(handle, min, (skulk_point){min.x + i, min.y + i});
    }
    check_specks(handle, (skulk_point){-INFINITY, -INFINITY}, (skulk_point){INFINITY, INFINITY});
    const skulk_speck *specks;
    assert_int_equal(skulk_world_specks(handle, (skulk_point){NAN, 0}, (skulk_point){100, 100},
                                        &specks, &(int){0}),
                     SKULK_BAD_ARGUMENT);
    skulk_world_destroy(handle);
}

static int count_of_style(skulk_world *handle, skulk_style style) {
    skulk_drawing drawing = drawn(handle, YARD);
    int count = 0;
    for (int i = 0; i < drawing.count; i++)
        count += drawing.shapes[i].style == style;
    return count;
}

static void every_sound_and_shot_is_drawn_until_it_fades(void **state) {
    (void)state;
    enum { MANY = 700 };
    skulk_world *handle = with_crowd(0);
    world *w = handle->sim->world;
    discharge round = {w->agents.items[0].id, world_name(w, "pistol"), .aim = {9, 3.5, 0}};
    for (int i = 0; i < MANY; i++)
        shots_fly(handle->sim->weapons, &round);
    assert_int_equal(skulk_world_step(handle), SKULK_OK);
    assert_int_equal(count_of_style(handle, SKULK_STYLE_SHOT), MANY);
    assert_true(count_of_style(handle, SKULK_STYLE_SOUND) >= MANY);
    for (int i = 0; i < SKULK_TICKS_PER_SECOND; i++)
        assert_int_equal(skulk_world_step(handle), SKULK_OK);
    assert_true(
        count_of_style(handle, SKULK_STYLE_SHOT) + count_of_style(handle, SKULK_STYLE_SOUND) < 20);
    skulk_world_destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_out_of_view_adds_no_shapes),
        cmocka_unit_test(generated_routes_come_and_go_with_their_agents),
        cmocka_unit_test(reach_and_only_choose_whose_shapes_are_drawn),
        cmocka_unit_test(sight_has_fewer_points_from_afar),
        cmocka_unit_test(specks_are_just_the_agents_in_a_box),
        cmocka_unit_test(every_sound_and_shot_is_drawn_until_it_fades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
