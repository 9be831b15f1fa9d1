/* What the viewer is told of storeys: who and what is on which, and what a mesh's solids look like.
 */
#include "whole_world.h"

static const char LOFT[] =
    "return { storeys = { { map = '..........\\n..........\\n..........' },\n"
    "  { name = 'loft', z = 3, map = '_____.....\\n_____.....\\n_____.....' } },\n"
    "  auto_links = false,\n"
    "  links = { { kind = 'ladder', from = { 4.5, 1.5, 0 }, to = { 5.5, 1.5, 3 } } },\n"
    "  paths = { climb = { { 9.5, 1.5, z = 3, wait = 99 } } },\n"
    "  spawns = { { archetype = 'hunter', name = 'first', x = 3.5, y = 1.5, path = 'climb' },\n"
    "    { archetype = 'hunter', name = 'second', x = 1.5, y = 1.5, path = 'climb' } } }";

static skulk_footing footing_of(const skulk_world *handle, const char *called) {
    skulk_footing found;
    assert_true(skulk_agent_footing(handle, skulk_world_find_agent(handle, called), &found));
    return found;
}

static void a_climber_is_on_both_storeys_while_the_next_queues(void **state) {
    (void)state;
    skulk_world *handle = whole_world(LOFT);
    skulk_place to;
    assert_string_equal(
        skulk_agent_link_in_reach(handle, skulk_world_find_agent(handle, "first"), 1.1, &to),
        "ladder");
    assert_true(to.z == 3);
    assert_null(
        skulk_agent_link_in_reach(handle, skulk_world_find_agent(handle, "second"), 1.1, &to));
    int climbing[2] = {0}, queueing = 0;
    for (int tick = 0; tick < 15 * SKULK_TICKS_PER_SECOND; tick++) {
        assert_int_equal(skulk_world_step(handle), SKULK_OK);
        skulk_footing first = footing_of(handle, "first"), second = footing_of(handle, "second");
        assert_int_equal(first.storeys.highest - first.storeys.lowest, first.link != NULL);
        if (first.link) assert_int_equal(first.storey, first.progress > 0.5);
        climbing[first.storey] += first.link != NULL;
        queueing += second.queueing && second.link && second.storeys.highest == 0;
    }
    assert_true(climbing[0] > 0 && climbing[1] > 0 && queueing > 0);
    assert_int_equal(footing_of(handle, "first").storeys.lowest, 1);
    skulk_world_destroy(handle);
}

static void assert_storeys(const skulk_world *handle, skulk_shape_kind kind,
                           const double heights[4], int lowest, int highest) {
    static const skulk_point CORNERS[] = {{7, 0.5}, {0, 0.5}, {0, 3}, {7, 3}};
    skulk_shape shape = {.kind = kind,
                         .points = CORNERS,
                         .heights = heights,
                         .count = kind == SKULK_SHAPE_LINE ? 2 : 4};
    skulk_storeys found = skulk_shape_storeys(handle, &shape, 0, shape.count - 1);
    assert_int_equal(found.lowest, lowest);
    assert_int_equal(found.highest, highest);
}

static void only_a_line_that_changes_height_crosses_storeys(void **state) {
    (void)state;
    skulk_world *handle = whole_world(LOFT);
    assert_storeys(handle, SKULK_SHAPE_LINE, (double[4]){4.4, 1.2}, 0, 1);
    assert_storeys(handle, SKULK_SHAPE_LINE, (double[4]){4.4, 4.4}, 1, 1); /* out over the yard */
    assert_storeys(handle, SKULK_SHAPE_LINE, (double[4]){1.4, 0.2}, 0, 0);
    assert_storeys(handle, SKULK_SHAPE_OUTLINE, (double[4]){3, 3, 3, 3}, 1,
                   1); /* mostly over air */
    assert_storeys(handle, SKULK_SHAPE_OUTLINE, (double[4]){0, 0, 0, 0}, 0, 0);
    skulk_world_destroy(handle);
}

static void the_stock_links_each_have_their_form(void **state) {
    (void)state;
    skulk_world *handle = whole_world(LOFT);
    assert_int_equal(skulk_world_link_form(handle, "stairs"), SKULK_LINK_STAIRS);
    assert_int_equal(skulk_world_link_form(handle, "ladder"), SKULK_LINK_LADDER);
    assert_int_equal(skulk_world_link_form(handle, "vent"), SKULK_LINK_CRAWL);
    assert_int_equal(skulk_world_link_form(handle, "drop"), SKULK_LINK_HOP);
    skulk_world_destroy(handle);
}

/* All that is in the way has one character. Upstairs is a floor with a parapet that runs on as a
 * roof, and a beam by itself. */
static const char SCULPTED[] =
    "return { storeys = {\n"
    "  { map = '.=.=.=..', heights = '0 0 0 1.5 0 -1 0 0', depths = '8*3' },\n"
    "  { z = 4, map = '.==_==__', heights = '8*0', depths = '8*0.2' } } }";

static void a_survey_tells_walls_cover_slopes_and_roofs_apart(void **state) {
    (void)state;
    static const char LOOKS[SKULK_CELL_KINDS] = {[SKULK_FLOOR] = '.',
                                                 [SKULK_WALL] = '#',
                                                 [SKULK_LOW] = '=',
                                                 [SKULK_AIR] = '_',
                                                 [SKULK_STEEP] = '^'};
    static const char *const EXPECTED[] = {".=.#.^..", ".=______"};
    skulk_world *handle = whole_world(SCULPTED);
    skulk_map map;
    for (int storey = 0; skulk_world_storey(handle, storey, &map); storey++) {
        uint8_t survey[8];
        char row[9] = "";
        assert_int_equal(skulk_world_survey(handle, storey, survey), SKULK_OK);
        map.survey = survey;
        for (size_t i = 0; i < sizeof survey; i++)
            row[i] = LOOKS[skulk_map_kind(&map, i)];
        assert_string_equal(row, EXPECTED[storey]);
    }
    skulk_world_destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_climber_is_on_both_storeys_while_the_next_queues),
        cmocka_unit_test(only_a_line_that_changes_height_crosses_storeys),
        cmocka_unit_test(the_stock_links_each_have_their_form),
        cmocka_unit_test(a_survey_tells_walls_cover_slopes_and_roofs_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
