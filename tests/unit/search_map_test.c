/* Which cells a search has spread to, and nobody has cleared yet. */
#include "whole_world.h"

typedef struct strip {
    char symbol;
    int column, first_row, last_row;
} strip;

/* One agent, who only stands, has joined a search round (10.5, 10.5). */
static skulk_world *search_from(skulk_point at, double facing, strip obstacle) {
    skulk_world *handle = whole_world("return { map = (('.'):rep(30) .. '\\n'):rep(20) }");
    for (int row = obstacle.first_row; row <= obstacle.last_row; row++)
        assert_int_equal(skulk_world_set_cell(handle, obstacle.column, row, obstacle.symbol),
                         SKULK_OK);
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "hunter";
    def.name = "a";
    def.x = at.x;
    def.y = at.y;
    def.facing = facing;
    skulk_agent searcher;
    const char *answer;
    assert_int_equal(skulk_world_spawn(handle, &def, &searcher), SKULK_OK);
    assert_int_equal(skulk_agent_force(handle, searcher, "stand"), SKULK_OK);
    assert_int_equal(skulk_world_step(handle), SKULK_OK);
    skulk_world_console(handle, searcher,
                        "(agent:join_search({ x = 10.5, y = 10.5 },"
                        " { range = 12, spread = 2, glance = 0.4, stare = 2 }))",
                        &answer);
    assert_string_equal(answer, "true");
    assert_int_equal(skulk_world_step(handle), SKULK_OK);
    return handle;
}

static void run(skulk_world *handle, int seconds) {
    for (int tick = 0; tick < seconds * SKULK_TICKS_PER_SECOND; tick++)
        assert_int_equal(skulk_world_step(handle), SKULK_OK);
}

static bool marked(const skulk_world *handle, double x, double y) {
    return searches_marked(handle->sim->searches, skulk_world_find_agent(handle, "a").id,
                           (place){x, y, 0});
}

static void it_starts_as_one_cell_and_spreads_by_walking_as_far_as_its_range(void **state) {
    (void)state;
    skulk_world *handle = search_from((skulk_point){1.5, 1.5}, 180, (strip){'#', 12, 6, 14});
    assert_true(marked(handle, 10.5, 10.5) && !marked(handle, 8.5, 10.5));
    run(handle, 2);
    assert_true(marked(handle, 7.5, 10.5) && !marked(handle, 13.5, 10.5));
    run(handle, 10);
    assert_true(marked(handle, 13.5, 12.5) && !marked(handle, 24.5, 10.5));
    skulk_world_destroy(handle);
}

static void it_spreads_through_cells_in_view_and_is_not_cleared_behind_low_cover(void **state) {
    (void)state;
    skulk_world *handle = search_from((skulk_point){7.5, 10.5}, 0, (strip){'=', 14, 9, 11});
    run(handle, 10);
    assert_false(marked(handle, 12.5, 10.5));
    assert_true(marked(handle, 15.5, 10.5) && marked(handle, 3.5, 10.5));
    skulk_world_destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_as_one_cell_and_spreads_by_walking_as_far_as_its_range),
        cmocka_unit_test(it_spreads_through_cells_in_view_and_is_not_cleared_behind_low_cover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
