/* In the dark and in smoke, the overlay of sight must still agree with sight itself. */
#include "whole_world.h"

static const char LEVEL[] = "return { map = (('.'):rep(30) .. '\\n'):rep(30),"
                            "  groups = { a = { x = 6, y = 0, w = 7, h = 15, light = 0 },"
                            "             b = { x = 15, y = 0, w = 15, h = 30, light = 0.8 } },"
                            "  spawns = { { archetype = 'hunter', x = 2.5, y = 15.2 } } }";

static int create_world(void **state) {
    skulk_world *handle = whole_world(LEVEL);
    clouds_make(handle->sim->clouds, world_name(handle->sim->world, "smoke"), (place){11, 20, 0},
                NOBODY);
    for (int i = 0; i < SKULK_TICKS_PER_SECOND; i++)
        skulk_world_step(handle);
    *state = handle;
    return 0;
}

static int destroy_world(void **state) {
    skulk_world_destroy(*state);
    return 0;
}

static bool any_shape_holds(const skulk_drawing *drawing, skulk_style style, place at) {
    for (int i = 0; i < drawing->count; i++) {
        const skulk_shape *shape = &drawing->shapes[i];
        vec2 corners[256];
        if (shape->style != style) continue;
        assert_in_range(shape->count, 3, COUNT_OF(corners));
        for (int j = 0; j < shape->count; j++)
            corners[j] = (vec2){shape->points[j].x, shape->points[j].y};
        if (group_outlines(&(group){.outline = {corners, .count = shape->count}}, place_xy(at)))
            return true;
    }
    return false;
}

/* Gives how many of the places tried are seen. */
static int check_overlay(skulk_world *handle) {
    const sim *s = handle->sim;
    agent_id id = s->world->agents.items[0].id;
    const body *b = world_body(s->world, id);
    skulk_drawing drawing;
    skulk_world_draw_frame(
        handle, &(skulk_frame){SKULK_LAYER_SIGHT, .max = {30, 30}, .reach = INFINITY}, &drawing);
    random_stream stream = random_seeded(1, 0);
    int in_view = 0, wrong = 0;
    for (int i = 0; i < 4000; i++) {
        vec2 direction = vec2_from_angle(b->gaze + random_between(&stream, -40, 40));
        place at = place_along(b->position, direction, random_between(&stream, 1, 20));
        bool seen = senses_sight_covers(s->senses, id, b->position, vec2_from_angle(b->gaze), at);
        in_view += seen;
        wrong += seen != any_shape_holds(&drawing, SKULK_STYLE_SIGHT, at);
    }
    /* It is drawn from a finite number of rays, so it may differ at the edges. */
    assert_in_range(wrong, 0, in_view / 30);
    return in_view;
}

static void the_overlay_shows_darkness_smoke_and_the_beam(void **state) {
    skulk_world *handle = *state;
    int unlit = check_overlay(handle);
    lights_switch(handle->sim->lights, handle->sim->world->agents.items[0].id, true);
    assert_in_range(check_overlay(handle), unlit + 100, 4000);
}

static void a_cloud_hides_what_a_walk_along_the_line_would_meet(void **state) {
    const clouds *smoke = ((skulk_world *)*state)->sim->clouds;
    random_stream stream = random_seeded(2, 0);
    int hidden = 0;
    for (int i = 0; i < 2000; i++) {
        place ends[2] = {{0}};
        for (int j = 0; j < 2; j++) {
            ends[j].x = random_between(&stream, 3, 19);
            ends[j].y = random_between(&stream, 12, 28);
        }
        int step = 0;
        while (step <= 1000 && !clouds_deafen(smoke, place_lerp(ends[0], ends[1], step / 1000.0)))
            step++;
        assert_float_equal(clouds_reach(smoke, ends[0], ends[1]), step / 1000.0, 0.002);
        hidden += clouds_hide(smoke, ends[0], ends[1]);
    }
    assert_in_range(hidden, 500, 1500);
}

static void a_cloud_is_drawn_where_it_is_and_not_behind_walls(void **state) {
    skulk_world *handle = *state;
    for (int y = 18; y < 21; y++)
        grid_set(handle->sim->world->grid, (cell){12, y}, '#');
    grid_set(handle->sim->world->grid, (cell){9, 20}, '=');
    skulk_drawing drawing;
    skulk_world_draw_frame(
        handle, &(skulk_frame){SKULK_LAYER_THINGS, .max = {30, 30}, .reach = INFINITY}, &drawing);
    random_stream stream = random_seeded(3, 0);
    int inside = 0, wrong = 0;
    for (int i = 0; i < 2000; i++) {
        place at = {.x = random_between(&stream, 7, 15)};
        at.y = random_between(&stream, 16, 24);
        bool held = clouds_at(handle->sim->clouds, at);
        inside += held;
        wrong += held != any_shape_holds(&drawing, SKULK_STYLE_CLOUD, at);
    }
    assert_in_range(inside, 700, 1000);
    assert_in_range(wrong, 0, inside / 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overlay_shows_darkness_smoke_and_the_beam),
        cmocka_unit_test(a_cloud_hides_what_a_walk_along_the_line_would_meet),
        cmocka_unit_test(a_cloud_is_drawn_where_it_is_and_not_behind_walls),
    };
    return cmocka_run_group_tests(tests, create_world, destroy_world);
}
