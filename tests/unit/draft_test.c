/* Editing a level: what each edit does to its text, and what saving does to files. */
#include "drafting.h"

#include "world/entities.h"

static const char COMMENTED[] =
    "-- one\n"
    "local WIDE = 3 -- two\n"
    "return {\n" MAP "  -- three\n"
    "  groups = { yard = { x = 1, y = 1, w = WIDE, h = 2 } }, -- four\n"
    "  paths = {\n"
    "    north = { loop = true, { 1.5, 1.5 }, --[[ five ]] { 5.5, 1.5 } },\n"
    "  },\n"
    "  spawns = { -- six\n"
    "    { archetype = 'player', x = 1.5, y = 2.5 }; -- seven\n"
    "    {\n"
    "      archetype = 'hunter', -- eight\n"
    "      x = 5.5, y = 2.5, path = 'north', waypoint = 2 -- nine\n"
    "    }\n"
    "  }\n"
    "} -- ten\n";

static void a_move_changes_only_the_numbers_that_differ(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", COMMENTED);
    EDIT(handle, MOVE, .piece = PIECE(GROUP, 0), .at = {2, 1});
    char expected[sizeof COMMENTED];
    memcpy(expected, COMMENTED, sizeof expected);
    strstr(expected, "x = 1, y = 1")[4] = '2';
    assert_string_equal(draft_in(handle).text, expected);
}

static void additions_follow_the_layout_of_the_file(void **state) {
    skulk_world *handle =
        open_draft(*state, "yard.lua", "return {\r\n\tmap = [[\r\n......\r\n]]\r\n}\r\n");
    EDIT(handle, ADD, .adds = SKULK_PIECE_ITEM, .at = {1.5, 0.5}, .text = "brick");
    EDIT(handle, ADD, .adds = SKULK_PIECE_ITEM, .at = {2.5, 0.5}, .text = "bottle");
    EDIT(handle, PAINT, .from = {3.5, 0.5}, .at = {4.5, 0.5}, .symbol = '#');
    assert_string_equal(draft_in(handle).text,
                        "return {\r\n\tmap = [[\r\n...##.\r\n]],\r\n\titems = {\r\n"
                        "\t  { kind = \"brick\", x = 1.5, y = 0.5 },\r\n"
                        "\t  { kind = \"bottle\", x = 2.5, y = 0.5 },\r\n"
                        "\t},\r\n}\r\n");
}

static void a_path_that_outgrows_its_line_gets_one_for_each_waypoint(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", "return {\n" MAP "}\n");
    for (int i = 0; i < 7; i++)
        EDIT(handle, ADD, .adds = SKULK_PIECE_WAYPOINT, .piece = draft_in(handle).newest,
             .at = {1.5 + i % 6, 1.5});
    assert_says(handle, "  paths = {\n    path1 = {\n      { 1.5, 1.5 },\n      { 2.5, 1.5 },\n");
    assert_says(handle, "      { 6.5, 1.5 },\n      { 1.5, 1.5 },\n    },\n  },\n");
}

static void a_link_follows_its_waypoint(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", COMMENTED);
    EDIT(handle, ADD, .adds = SKULK_PIECE_WAYPOINT, .piece = PIECE(WAYPOINT, 0, 0),
         .at = {3.5, 2.5});
    assert_says(handle, "waypoint = 3");
    EDIT(handle, SET, .piece = PIECE(WAYPOINT, 0, 0), .text = "name = east wing");
    assert_says(handle, "[\"east wing\"] = { loop = true");
    assert_says(handle, "path = \"east wing\"");
    EDIT(handle, DELETE, .piece = PIECE(WAYPOINT, 0, 0));
    assert_says(handle, "waypoint = 2");
    EDIT(handle, DELETE, .piece = PIECE(WAYPOINT, 0, 0));
    EDIT(handle, DELETE, .piece = PIECE(WAYPOINT, 0, 0));
    assert_null(strstr(draft_in(handle).text, "east wing"));
}

static void an_edit_that_would_break_the_level_is_refused(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", COMMENTED);
    skulk_edit wrong = {SKULK_EDIT_SET, .piece = PIECE(SPAWN, 1), .text = "archetype = huntr"};
    assert_int_equal(skulk_draft_edit(handle, &wrong), SKULK_BAD_ARGUMENT);
    assert_non_null(
        strstr(skulk_world_error(handle), "yard.lua:18: there is no archetype \"huntr\""));
    assert_string_equal(draft_in(handle).text, COMMENTED);
    assert_false(draft_in(handle).unsaved || draft_in(handle).can_undo);
}

static void a_stroke_is_undone_whole(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", COMMENTED);
    EDIT(handle, PAINT, .from = {2.5, 1.5}, .at = {3.5, 2.5}, .symbol = '=');
    EDIT(handle, PAINT, .continues = true, .from = {3.5, 2.5}, .at = {4.5, 2.5}, .symbol = '=');
    assert_says(handle, "#.=....#\n#.===..#\n");
    EDIT(handle, UNDO);
    assert_string_equal(draft_in(handle).text, COMMENTED);
    assert_false(draft_in(handle).unsaved);
    EDIT(handle, REDO);
    assert_says(handle, "#.===..#\n");
}

static void a_part_that_code_builds_is_saved_beside_the_original(void **state) {
    static const char BUILT[] = "local posts = {} -- mine\n"
                                "for i = 1, 2 do posts[i] = { x = i + 0.5, y = 1.5 } end\n"
                                "local level = {\n" MAP "  posts = posts }\nreturn level\n";
    desk *d = *state;
    skulk_world *handle = open_draft(d, "yard.lua", BUILT);
    EDIT(handle, PAINT, .from = {6.5, 2.5}, .at = {6.5, 2.5}, .symbol = '#');
    assert_string_equal(draft_in(handle).path, d->path);
    EDIT(handle, MOVE, .piece = PIECE(POST, 1), .at = {4.5, 2.5});
    EDIT(handle, SAVE);
    assert_string_equal(contents(d, "yard.lua"), BUILT);
    assert_string_equal(
        contents(d, "yard-2.lua"),
        "---@type skulk.Level\nreturn {\n  format = 1,\n"
        "  map = [[\n########\n#......#\n#.....##\n########\n]],\n"
        "  posts = {\n    { x = 1.5, y = 1.5 },\n    { x = 4.5, y = 2.5 },\n  },\n}\n");
}

static void another_kind_of_level_is_never_written_over(void **state) {
    static const char SOURCE[] = "type octile\nheight 1\nwidth 3\nmap\n...\n";
    desk *d = *state;
    put(d, "yard.lua", "somebody's work");
    skulk_world *handle = open_draft(d, "yard.map", SOURCE);
    EDIT(handle, PAINT, .symbol = '#');
    EDIT(handle, SAVE);
    EDIT(handle, PAINT, .from = {1, 0}, .at = {1, 0}, .symbol = '#');
    EDIT(handle, SAVE);
    assert_string_equal(contents(d, "yard.map"), SOURCE);
    assert_string_equal(contents(d, "yard.lua"), "somebody's work");
    assert_non_null(strstr(contents(d, "yard-2.lua"), "\n##.\n"));
}

static void a_file_changed_elsewhere_is_taken_up_or_left_alone(void **state) {
    desk *d = *state;
    skulk_world *handle = open_draft(d, "yard.lua", COMMENTED);
    put(d, "yard.lua", "return { map = [[\n...\n]] }");
    assert_int_equal(skulk_world_reload(handle, NULL), SKULK_OK);
    EDIT(handle, PAINT, .symbol = '#');
    put(d, "yard.lua", COMMENTED);
    assert_int_equal(skulk_world_reload(handle, NULL), SKULK_OK);
    EDIT(handle, SAVE);
    assert_string_equal(contents(d, "yard.lua"), COMMENTED);
    assert_string_equal(contents(d, "yard-2.lua"), "return { map = [[\n#..\n]] }");
}

static skulk_edit random_edit(random_stream *luck, skulk_draft now) {
    static const char *const LINES[] = {"facing = 90",       "facing =",
                                        "name = it's \"x\"", "loop = false",
                                        "wait = 2",          "params = { patrol = { speed = 2 } }",
                                        "data = a = b",      "data.c[1] = {",
                                        "data.a =",          "memory.b.c = 1"};
    skulk_edit made = {SKULK_EDIT_ADD + random_below(luck, SKULK_EDIT_UNDO - SKULK_EDIT_ADD),
                       .adds = SKULK_PIECE_GROUP +
                               random_below(luck, (int)(ENTITY_KINDS_END - ENTITY_KINDS) - 1),
                       .facing = 45};
    made.symbol = '.';
    made.growth[random_below(luck, SKULK_SIDES)] = random_below(luck, 3) - 1;
    made.at.x = 1.5 + random_below(luck, 6);
    made.at.y = 1.5 + random_below(luck, 2);
    if (now.count > 0) made.piece = now.pieces[random_below(luck, now.count)].id;
    if (now.count > 0) made.other = now.pieces[random_below(luck, now.count)].id;
    made.text = made.action >= SKULK_EDIT_SET    ? LINES[random_below(luck, COUNT_OF(LINES))]
                : made.adds == SKULK_PIECE_SPAWN ? "hunter"
                : made.adds == SKULK_PIECE_ITEM  ? "brick"
                                                 : NULL;
    return made;
}

/* A refusal may be for a key that the piece cannot have, but never for Lua that does not parse. */
static void check_random_edit(skulk_world *handle, skulk_edit wanted) {
    static const char *const COMMENTS[] = {"-- one",       "-- two", "-- three", "-- four",
                                           "--[[ five ]]", "-- six", "-- seven", "-- eight",
                                           "-- nine",      "-- ten"};
    int before = draft_in(handle).count;
    if (skulk_draft_edit(handle, &wanted) == SKULK_OK)
        assert_int_equal(draft_in(handle).count - before,
                         (wanted.action == SKULK_EDIT_ADD) - (wanted.action == SKULK_EDIT_DELETE));
    else
        assert_null(strstr(skulk_world_error(handle), " near "));
    for (int i = 0; i < COUNT_OF(COMMENTS); i++)
        assert_says(handle, COMMENTS[i]);
}

static void no_run_of_edits_loses_a_comment_or_cannot_be_undone(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", COMMENTED);
    for (uint64_t seed = 1; seed <= 25; seed++) {
        random_stream luck = random_seeded(seed, 0);
        for (int i = 0; i < 30; i++)
            check_random_edit(handle, random_edit(&luck, draft_in(handle)));
        while (draft_in(handle).can_undo)
            EDIT(handle, UNDO);
        assert_string_equal(draft_in(handle).text, COMMENTED);
    }
}

/* ---- Storeys ---- */

#define UPSTAIRS "map = [[\n________\n____...#\n____...#\n________\n]]"

static const char TWO_STOREYS[] =
    "return {\n"
    "  storeys = { {\n" MAP "  }, { z = 3, " UPSTAIRS " } },\n"
    "  links = { { kind = 'stairs', from = { 1.5, 1.5 }, to = { 4.5, 1.5, 3 } } },\n"
    "  points = { { x = 5.5, y = 2.5, z = 2 } },\n"
    "}\n";

static void a_new_storey_keeps_the_map_and_the_comments(void **state) {
    skulk_world *handle = open_draft(
        *state, "yard.lua", "return {\r\n  -- one\r\n  map = [=[\r\n.#.\r\n]=], -- two\r\n}\r\n");
    EDIT(handle, ADD, .adds = SKULK_PIECE_STOREY);
    EDIT(handle, ADD, .adds = SKULK_PIECE_STOREY);
    EDIT(handle, PAINT, .from = {0.5, 0.5}, .at = {1.5, 0.5}, .storey = 1, .symbol = '.');
    assert_string_equal(draft_in(handle).text,
                        "return {\r\n  -- one\r\n  storeys = {\r\n"
                        "    {\r\n      map = [=[\r\n.#.\r\n]=],\r\n    },\r\n"
                        "    {\r\n      z = 3,\r\n      map = [[\r\n.._\r\n]],\r\n    },\r\n"
                        "    {\r\n      z = 6,\r\n      map = [[\r\n___\r\n]],\r\n    },\r\n"
                        "  }, -- two\r\n}\r\n");
    for (int count = 3; count < SKULK_MOST_STOREYS; count++)
        EDIT(handle, ADD, .adds = SKULK_PIECE_STOREY);
    assert_refuses(handle, (skulk_edit){SKULK_EDIT_ADD, .adds = SKULK_PIECE_STOREY},
                   "from 1 to 16 storeys");
}

static void what_is_added_upstairs_has_its_height(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", TWO_STOREYS);
    EDIT(handle, ADD, .adds = SKULK_PIECE_ITEM, .at = {5.5, 1.5}, .storey = 1, .text = "brick");
    EDIT(handle, ADD, .adds = SKULK_PIECE_ITEM, .at = {5.5, 1.5}, .text = "bottle");
    EDIT(handle, ADD, .adds = SKULK_PIECE_WAYPOINT, .at = {5.5, 1.5}, .storey = 1);
    EDIT(handle, ADD, .adds = SKULK_PIECE_GROUP, .from = {0, 0}, .at = {6, 3}, .storey = 1);
    EDIT(handle, ADD, .adds = SKULK_PIECE_GROUP, .from = {0, 0}, .at = {6, 3});
    assert_says(handle, "{ kind = \"brick\", x = 5.5, y = 1.5, z = 3 },\n    { kind = \"bottle\", "
                        "x = 5.5, y = 1.5 }");
    assert_says(handle, "path1 = { { 5.5, 1.5, z = 3 } }");
    assert_says(handle, "w = 6, h = 3, z = 3 },\n    group2 = { x = 0, y = 0, w = 6, h = 3 }");

    char found[16] = "";
    skulk_draft now = draft_in(handle);
    for (int i = 0; i < now.count; i++)
        found[i] = (char)('0' + now.pieces[i].storey);
    assert_string_equal(found, "1011000"); /* groups, waypoint, items, point, link */
    assert_int_equal(now.pieces[now.count - 1].far_storey, 1);

    skulk_edit in_the_air = {SKULK_EDIT_ADD, .adds = SKULK_PIECE_POST, .at = {2.5, 1.5},
                             .storey = 1};
    assert_refuses(handle, in_the_air, "no floor there");
    in_the_air.storey = 2;
    assert_refuses(handle, in_the_air, "no such storey");
}

static void a_move_between_storeys_keeps_the_height_above_the_floor(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", TWO_STOREYS);
    skulk_piece_id hung = draft_in(handle).pieces[0].id;
    EDIT(handle, MOVE, .piece = hung, .at = {4.5, 2.5});
    assert_says(handle, "{ x = 4.5, y = 2.5, z = 2 }");
    EDIT(handle, MOVE, .piece = hung, .at = {4.5, 2.5}, .storey = 1);
    assert_says(handle, "{ x = 4.5, y = 2.5, z = 5 }");
}

static void a_link_moves_whole_or_by_one_end(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", TWO_STOREYS);
    skulk_piece_id stairs = draft_in(handle).pieces[1].id;
    EDIT(handle, MOVE, .piece = stairs, .at = {2.5, 2.5});
    assert_says(handle, "from = { 2.5, 2.5 }, to = { 5.5, 2.5, 3 }");
    EDIT(handle, MOVE, .piece = stairs, .corner = 2, .at = {1.5, 1.5});
    EDIT(handle, MOVE, .piece = stairs, .corner = 1, .at = {6.5, 1.5}, .storey = 1);
    assert_says(handle, "from = { 6.5, 1.5, 3 }, to = { 1.5, 1.5, 0 }");
    EDIT(handle, ADD, .adds = stairs.kind, .from = {4.5, 2.5}, .from_storey = 1, .at = {3.5, 2.5},
         .text = "drop");
    assert_says(
        handle,
        "{ kind = \"drop\", from = { x = 4.5, y = 2.5, z = 3 }, to = { x = 3.5, y = 2.5 } }");
}

static void a_stroke_that_breaks_a_link_is_taken_back(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", TWO_STOREYS);
    EDIT(handle, PAINT, .from = {6.5, 1.5}, .at = {4.5, 1.5}, .storey = 1, .symbol = '_');
    assert_refuses(handle, (skulk_edit){SKULK_EDIT_SETTLE, .continues = true}, "of this link");
    assert_string_equal(draft_in(handle).text, TWO_STOREYS);
    assert_false(draft_in(handle).can_undo);
    assert_int_equal(skulk_world_storey_at(handle, (skulk_place){5.5, 1.5, 3}), 1);
    EDIT(handle, ADD, .adds = SKULK_PIECE_STOREY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_DESK(a_move_changes_only_the_numbers_that_differ),
        AT_DESK(additions_follow_the_layout_of_the_file),
        AT_DESK(a_path_that_outgrows_its_line_gets_one_for_each_waypoint),
        AT_DESK(a_link_follows_its_waypoint),
        AT_DESK(an_edit_that_would_break_the_level_is_refused),
        AT_DESK(a_stroke_is_undone_whole),
        AT_DESK(a_new_storey_keeps_the_map_and_the_comments),
        AT_DESK(what_is_added_upstairs_has_its_height),
        AT_DESK(a_move_between_storeys_keeps_the_height_above_the_floor),
        AT_DESK(a_link_moves_whole_or_by_one_end),
        AT_DESK(a_stroke_that_breaks_a_link_is_taken_back),
        AT_DESK(a_part_that_code_builds_is_saved_beside_the_original),
        AT_DESK(another_kind_of_level_is_never_written_over),
        AT_DESK(a_file_changed_elsewhere_is_taken_up_or_left_alone),
        AT_DESK(no_run_of_edits_loses_a_comment_or_cannot_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
