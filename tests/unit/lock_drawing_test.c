/* What the viewer is given to show of locks, keys and objectives. */
#include "whole_world.h"

#include <string.h>

static const char LEVEL[] = "return { map = '....#....\\n....V....\\n....#....',"
                            "  legend = { V = { needs = { key = 'vault_key' } } },"
                            "  points = { { name = 'lever', x = 0.5, y = 0.5 } },"
                            "  items = { { kind = 'exhibit', x = 8.5, y = 0.5 } },"
                            "  spawns = { { archetype = 'thief', x = 1.5, y = 1.5 },"
                            "    { archetype = 'guard', name = 'guard', x = 7.5, y = 1.5, "
                            "inventory = { vault_key = 1 } } } }";

static int create_world(void **state) {
    *state = whole_world(LEVEL);
    return 0;
}

static int destroy_world(void **state) {
    skulk_world_destroy(*state);
    return 0;
}

static void tell(skulk_world *handle, const char *code) {
    const char *answer;
    assert_int_equal(skulk_world_console(handle, (skulk_agent){0}, code, &answer), SKULK_OK);
    for (int i = 0; i < SKULK_TICKS_PER_SECOND / 4; i++)
        skulk_world_step(handle);
}

/* The first of a style, with this label if one is given; or NULL. */
static const skulk_shape *drawn(skulk_world *handle, skulk_style style, const char *label) {
    skulk_drawing all;
    skulk_world_draw_frame(
        handle, &(skulk_frame){SKULK_LAYER_THINGS, .max = {9, 3}, .reach = INFINITY}, &all);
    for (const skulk_shape *each = all.shapes; each < all.shapes + all.count; each++)
        if (each->style == style && (!label || strcmp(each->label, label) == 0)) return each;
    return NULL;
}

static void a_lock_shows_whether_it_bars_the_watched_agent(void **state) {
    skulk_world *handle = *state;
    tell(handle, "return 1");
    assert_true(drawn(handle, SKULK_STYLE_LOCK, "needs vault_key")->amount == 1);
    skulk_world_watch(handle, skulk_world_find_agent(handle, "guard"));
    assert_true(drawn(handle, SKULK_STYLE_LOCK, NULL)->amount == 0);
    tell(handle, "level:unlock 'V'");
    assert_null(drawn(handle, SKULK_STYLE_LOCK, NULL));
}

static void the_inspector_says_why_a_lock_bars(void **state) {
    skulk_world *handle = *state;
    skulk_agent player = skulk_world_player(handle);
    skulk_world_watch(handle, player);
    tell(handle, "return 1");
    assert_int_equal(skulk_agent_explain(handle, player, SKULK_TOPIC_SENSES, &(int){0}), SKULK_OK);
    assert_true(row_with_key(handle, "door V").failed);
    assert_string_equal(row_with_key(handle, "door V").text, "barred: Needs the vault key");
}

static void a_key_shows_on_its_carrier_until_it_is_taken(void **state) {
    skulk_world *handle = *state;
    assert_true(fabs(drawn(handle, SKULK_STYLE_ITEM, "vault_key")->points->x - 7.5) < 0.5);
    skulk_agent_teleport(handle, skulk_world_player(handle), 6.7, 1.5, 0);
    tell(handle, "level:damage(level:agent 'guard', 1000) level:players()[1]:loot_body(2)");
    assert_null(drawn(handle, SKULK_STYLE_ITEM, "vault_key"));
}

static void the_point_or_item_of_an_objective_is_marked(void **state) {
    skulk_world *handle = *state;
    assert_null(drawn(handle, SKULK_STYLE_GOAL, NULL));
    tell(handle, "level:set_objective('Pull', { use = 'lever' })");
    assert_true(drawn(handle, SKULK_STYLE_GOAL, NULL)->points->x == 0.5);
    tell(handle, "level:set_objective('Steal', { take = 'exhibit' })");
    assert_true(drawn(handle, SKULK_STYLE_GOAL, NULL)->points->x == 8.5);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, create_world, destroy_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_lock_shows_whether_it_bars_the_watched_agent),
        TEST(the_inspector_says_why_a_lock_bars),
        TEST(a_key_shows_on_its_carrier_until_it_is_taken),
        TEST(the_point_or_item_of_an_objective_is_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
