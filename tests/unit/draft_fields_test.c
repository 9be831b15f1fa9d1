/* The fields of a level's things: what they list, and what typing in one writes. */
#include "drafting.h"

#include "world/entities.h"

static const char HEIST[] =
    "return {\n" MAP "  legend = { T = 'wall' }, -- trees\n"
    "  groups = { hall = { polygon = { { 1, 1 }, { 5, 1 }, { 5, 3 } } } },\n"
    "  paths = { north = { { 1.5, 1.5 }, { 5.5, 1.5 } } },\n"
    "  points = {\n"
    "    { x = 2.5, y = 1.5 },\n"
    "    {\n"
    "      x = 3.5, y = 1.5,\n"
    "      data = {\n"
    "        worth = 5 * 100, -- pounds\n"
    "        loot = { 'ring', '12' },\n"
    "      },\n"
    "    },\n"
    "  },\n"
    "  links = { { kind = 'vent', from = { 1.5, 1.5 }, to = { x = 6.5, y = 2.5 } } },\n"
    "  spawns = { { archetype = 'hunter', x = 5.5, y = 2.5 } },\n"
    "}\n";

#define SET(handle, which, line) EDIT(handle, SET, .piece = (which), .text = (line))
#define SETTING(which, line) ((skulk_edit){SKULK_EDIT_SET, .piece = (which), .text = (line)})

static const skulk_draft_field *field_of(skulk_world *handle, skulk_piece_id piece,
                                         const char *path) {
    const skulk_draft_field *fields;
    int count;
    assert_int_equal(skulk_draft_fields(handle, piece, &fields, &count), SKULK_OK);
    for (int i = 0; i < count; i++)
        if (strcmp(fields[i].path, path) == 0) return &fields[i];
    return NULL;
}

static bool offers(const skulk_draft_field *shown, const char *choice) {
    for (int i = 0; i < shown->choice_count; i++)
        if (strcmp(shown->choices[i], choice) == 0) return true;
    return false;
}

static void fields_show_what_is_set_and_what_could_be(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", HEIST);
    assert_string_equal(field_of(handle, PIECE(POINT, 1), "data.worth")->text, "500");
    assert_string_equal(field_of(handle, PIECE(POINT, 1), "data.loot[1]")->text, "ring");
    assert_string_equal(field_of(handle, PIECE(POINT, 1), "data.loot[2]")->text, "\"12\"");
    assert_int_equal(field_of(handle, PIECE(POINT, 1), "data.loot[2]")->depth, 2);
    assert_null(field_of(handle, PIECE(POINT, 1), "facing")->text);
    assert_string_equal(field_of(handle, PIECE(POINT, 1), "facing")->usual, "0");
    assert_null(field_of(handle, PIECE(SPAWN, 0), "waypoint")->usual);
    assert_string_equal(field_of(handle, PIECE(LINK, 0), "from.y")->text, "1.5");
    assert_string_equal(field_of(handle, PIECE(CHARACTER, 'T'), "height")->text, "1000");
    assert_true(offers(field_of(handle, PIECE(SPAWN, 0), "archetype"), "clicker"));
    assert_true(offers(field_of(handle, PIECE(SPAWN, 0), "path"), "north"));
    assert_true(offers(field_of(handle, PIECE(SPAWN, 0), "inventory"), "brick = 1"));
    assert_true(offers(field_of(handle, PIECE(LINK, 0), "needs"), "key = brick"));
    assert_true(offers(field_of(handle, PIECE(LEVEL, 0), "script"), "reach_the_exit"));
    assert_null(field_of(handle, PIECE(POINT, 2), "x"));
}

static void a_nested_value_changes_alone(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", HEIST);
    SET(handle, PIECE(POINT, 1), "data.loot[1] = gold ring");
    EDIT(handle, ADD_ENTRY, .piece = PIECE(POINT, 1), .text = "data.loot = 7");
    EDIT(handle, ADD_ENTRY, .piece = PIECE(POINT, 1), .text = "data = alarm.delay = 2.5");
    SET(handle, PIECE(POINT, 1), "data.loot[2] =");
    assert_says(handle, "      data = {\n"
                        "        worth = 5 * 100, -- pounds\n"
                        "        loot = { \"gold ring\", 7 },\n"
                        "        alarm = { delay = 2.5 },\n"
                        "      },\n");
    SET(handle, PIECE(POINT, 1), "data.alarm.delay =");
    assert_says(handle, "alarm = {},");
    EDIT(handle, ADD_ENTRY, .piece = PIECE(POINT, 1), .text = "data.alarm = rings = true");
    assert_says(handle, "alarm = { rings = true },");
    while (draft_in(handle).can_undo)
        EDIT(handle, UNDO);
    assert_string_equal(draft_in(handle).text, HEIST);
}

static void each_form_writes_its_own_lua(void **state) {
    static const struct {
        skulk_piece_id piece;
        const char *line, *lua;
    } CASES[] = {
        {{SKULK_PIECE_POINT, 0, 0}, "name = 12", "name = \"12\""},
        {{SKULK_PIECE_POINT, 0, 0},
         "tags = goal, 2, 'a, b'",
         "tags = { \"goal\", \"2\", \"a, b\" }"},
        {{SKULK_PIECE_POINT, 0, 0}, "data = end = Hi, you", "data = { [\"end\"] = \"Hi, you\" }"},
        {{SKULK_PIECE_POINT, 0, 0},
         "data = {a=-1e3,{x},[5]=true,}",
         "{ a = -1e3, { \"x\" }, [5] = true }"},
        {{SKULK_PIECE_LINK, 0, 0}, "needs = key = brick", "needs = { key = \"brick\" }"},
        {{SKULK_PIECE_LINK, 0, 0}, "needs = true", "needs = true"},
        {{SKULK_PIECE_LINK, 0, 0}, "from.x = 2.5", "from = { 2.5, 1.5 }"},
        {{SKULK_PIECE_LINK, 0, 0}, "from.z = 0", "from = { 1.5, 1.5, 0 }"},
        {{SKULK_PIECE_SPAWN, 0, 0}, "inventory = brick = 2", "inventory = { brick = 2 }"},
        {{SKULK_PIECE_SPAWN, 0, 0}, "weapon = false", "weapon = false"},
        {{SKULK_PIECE_SPAWN, 0, 0},
         "params.patrol.speed = 2",
         "params = { patrol = { speed = 2 } }"},
        {{SKULK_PIECE_WAYPOINT, 0, 1}, "y = 2.5", "{ 1.5, 1.5 }, { 5.5, 2.5 }"},
        {{SKULK_PIECE_WAYPOINT, 0, 1}, "loop = true", "{ 5.5, 1.5 }, loop = true }"},
        {{SKULK_PIECE_GROUP, 0, 0}, "data.owner = guards", "} }, data = { owner = \"guards\" } }"},
        {{SKULK_PIECE_LEVEL, 0, 0}, "light = 0.2", "\n  light = 0.2,\n}"},
        {{SKULK_PIECE_CHARACTER, 'T', 0}, "look.color = #30A050", "look = { color = 0x30A050 }"},
        {{SKULK_PIECE_CHARACTER, 'T', 0},
         "height =",
         "T = { blocks_movement = true, stops_shots = true } }, -- trees"},
    };
    skulk_world *handle = open_draft(*state, "yard.lua", HEIST);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        SET(handle, CASES[i].piece, CASES[i].line);
        assert_says(handle, CASES[i].lua);
        EDIT(handle, UNDO);
    }
}

static void a_bad_value_is_refused_with_its_cause(void **state) {
    static const char *const CASES[][2] = {
        {"facing = north", "\"facing\" must be a number, not \"north\""},
        {"facing = 1, x = 2", "must be a number"},
        {"facing = 1e999", "must be a number"},
        {"x =", "\"x\" cannot be left out"},
        {"x = 80", "off the map"},
        {"facnig = 1", "Did you mean \"facing\"?"},
        {"data = { a = 1 b = 2 }", "a comma is missing before \"= 2 }\""},
        {"data = { a = 1", "a } is missing at the end"},
        {"data = { a = }", "a value is missing"},
        {"data = { 'a }", "a closing quote is missing"},
        {"data = {}, name = 'x'", "the table ends before"},
        {"data = {{{{{{{{{{{{{{{{{{{{{{{{{{{{{{", "nest at most"},
        {"data.worth.more = 1", "\"worth\" is a number, not a table"},
        {"data.loot[9] = 1", "the next entry of that list is [3]"},
        {"data.loot[0] = 1", "the next entry of that list is [3]"},
        {"data.a.b.c.d.e.f = 1", "too deep"},
        {"tags = a = b", "must be a list"},
        {"facing", "write a key and a value"},
    };
    skulk_world *handle = open_draft(*state, "yard.lua", HEIST);
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_refuses(handle, SETTING(PIECE(POINT, 1), CASES[i][0]), CASES[i][1]);
    assert_refuses(handle, SETTING(PIECE(SPAWN, 0), "dormant = yes"), "must be true or false");
    assert_refuses(handle, SETTING(PIECE(SPAWN, 0), "inventory = brik = 1"), "\"brick\"");
    assert_refuses(handle, SETTING(PIECE(LINK, 0), "needs = key = brik"), "\"brick\"");
    assert_refuses(handle, SETTING(PIECE(CHARACTER, 'T'), "look.color = red"), "a colour such as");
    assert_refuses(handle, SETTING(PIECE(CHARACTER, 'T'), "look.pattern = dot"), "\"dots\"");
    assert_false(draft_in(handle).can_undo);
}

static void set_joined(skulk_world *handle, const char *path, const char *typed) {
    char line[512];
    snprintf(line, sizeof line, "%s = %s", path, typed);
    SET(handle, PIECE(POINT, 0), line);
}

/* It starts and ends with a letter, so that it is in no quotes or braces and is no number. */
static void text_stays_text_and_can_be_typed_again(void **state) {
    static const char *const PARTS[] = {"\"", "'", "\\",  "]]",        "--", "\n",
                                        "}",  "{", ",",   "=",         "%s", " ",
                                        "é",  "1", "\\n", "os.exit()", "\t", "[["};
    skulk_world *handle = open_draft(*state, "yard.lua", HEIST);
    random_stream luck = random_seeded(1, 0);
    for (int round = 0; round < 60; round++) {
        char text[128], shown[256];
        int size = snprintf(text, sizeof text, "a");
        for (int i = 0; i < 5; i++)
            size += snprintf(text + size, 16, "%s", PARTS[random_below(&luck, COUNT_OF(PARTS))]);
        snprintf(text + size, 2, "z");
        const char *path = round % 2 ? "name" : "data.note";
        set_joined(handle, path, text);
        snprintf(shown, sizeof shown, "%s", field_of(handle, PIECE(POINT, 0), path)->text);
        for (int pass = 0; pass < 2; pass++) {
            const point *read = handle->sim->world->entities.points.items;
            assert_string_equal(round % 2 ? read->name : value_get(read->data, "note")->text, text);
            set_joined(handle, path, shown);
        }
    }
}

static void a_table_that_cannot_be_listed_says_so(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", HEIST);
    SET(handle, PIECE(POINT, 0), "data = { odd = { [7] = 1, [9] = 2 }, ['a.b'] = 3 }");
    assert_int_equal(field_of(handle, PIECE(POINT, 0), "data.odd")->unlisted, 2);
    SET(handle, PIECE(POINT, 0), "data[\"a.b\"] = 4");
    assert_string_equal(field_of(handle, PIECE(POINT, 0), "data[\"a.b\"]")->text, "4");
}

/* ---- Polygons ---- */

static void a_polygon_gains_and_loses_corners(void **state) {
    static const skulk_point CORNERS[] = {{1, 1}, {2, 1}, {3, 1}, {3, 3}};
    skulk_world *handle = open_draft(*state, "yard.lua", HEIST);
    skulk_edit adding = {SKULK_EDIT_ADD, .adds = SKULK_PIECE_GROUP, .corners = CORNERS,
                         .corner_count = 3};
    assert_refuses(handle, adding, "not in a line");
    adding.corner_count = 4;
    apply(handle, adding);
    skulk_piece_id added = draft_in(handle).newest;
    EDIT(handle, ADD_CORNER, .piece = added, .corner = 4, .at = {1, 2.5});
    EDIT(handle, DELETE, .piece = added, .corner = 2);
    assert_says(handle, "group1 = { polygon = { { 1, 1 }, { 3, 1 }, { 3, 3 }, { 1, 2.5 } } }");
    EDIT(handle, DELETE, .piece = added, .corner = 1);
    assert_refuses(handle, (skulk_edit){SKULK_EDIT_DELETE, .piece = added, .corner = 1},
                   "three corners");
}

/* ---- The legend ---- */

static void a_new_character_is_painted_renamed_and_deleted(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", HEIST);
    EDIT(handle, ADD, .adds = SKULK_PIECE_CHARACTER, .symbol = '+');
    assert_int_equal(draft_in(handle).newest.index, 'A');
    EDIT(handle, ADD_ENTRY, .piece = PIECE(CHARACTER, 'A'), .text = "look = pattern = plain");
    SET(handle, PIECE(CHARACTER, 'A'), "needs = key = brick");
    EDIT(handle, FILL, .from = {4.5, 2.5}, .at = {4.5, 1.5}, .symbol = 'A');
    assert_refuses(handle, SETTING(PIECE(CHARACTER, 'A'), "character = #"), "already stands for");
    SET(handle, PIECE(CHARACTER, 'A'), "character = $");
    assert_int_equal(draft_in(handle).newest.index, '$');
    assert_says(handle, "#...$..#\n#...$..#\n");
    assert_says(handle,
                "[\"$\"] = { needs = { key = \"brick\" }, look = { pattern = \"plain\" } }");
    assert_string_equal(draft_in(handle).characters, "$T");
    assert_refuses(handle, (skulk_edit){SKULK_EDIT_DELETE, .piece = PIECE(CHARACTER, '$')},
                   "column 5, row 2");
    EDIT(handle, FILL, .from = {4.5, 2.5}, .at = {4.5, 1.5}, .symbol = '.');
    EDIT(handle, DELETE, .piece = PIECE(CHARACTER, '$'));
    assert_string_equal(draft_in(handle).characters, "T");
}

static void renaming_a_door_keeps_its_pair(void **state) {
    skulk_world *handle = open_draft(
        *state, "yard.lua",
        "return { map = [[\nGg\n]], legend = { G = { opens_to = 'g' }, g = { shuts_to = 'G' } } }");
    SET(handle, PIECE(CHARACTER, 'G'), "character = H");
    assert_says(handle, "Hg\n]], legend = { H = { opens_to = 'g' }, g = { shuts_to = \"H\" } }");
}

static void an_outline_leaves_its_inside_alone(void **state) {
    skulk_world *handle = open_draft(*state, "yard.lua", "return {\n" MAP "}\n");
    EDIT(handle, FILL, .from = {5.5, 3.5}, .at = {2.5, 0.5}, .symbol = '=', .hollow = true);
    assert_says(handle, "##====##\n#.=..=.#\n#.=..=.#\n##====##\n");
}

static void own_characters_look_different_even_in_a_save(void **state) {
    (void)state;
    skulk_world *handle =
        whole_world("return { map = '.', legend = { a = {}, k = {}, u = 'wall', ['+'] = 'wall', R "
                    "= { needs = true },"
                    "  ['='] = { look = { color = 0x123456, pattern = 'waves' } } } }");
    const void *save;
    size_t size;
    skulk_world *restored;
    skulk_world_def def = skulk_default_world_def();
    def.script_folders = (const char *[]){"scripts"};
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.script_folder_count = def.extension_count = 1;
    assert_int_equal(skulk_world_save(handle, &save, &size), SKULK_OK);
    assert_int_equal(skulk_world_restore(&def, save, size, &restored, NULL), SKULK_OK);
    skulk_map map;
    skulk_world_map(restored, &map);
    for (const char *each = "akuR"; *each; each++)
        for (const char *other = strchr("akuR.", *each) + 1; *other; other++)
            assert_int_not_equal(map.looks[(int)*each].color, map.looks[(int)*other].color);
    assert_int_equal(map.looks['+'].color | map.looks['#'].color | map.looks['/'].color, 0);
    assert_int_equal(map.looks['R' + 128].color, map.looks['R'].color); /* once it is open */
    assert_int_equal(map.looks['='].color, 0x123456);
    assert_int_equal(map.looks['='].pattern, SKULK_PATTERN_WAVES);
    skulk_world_destroy(restored);
    skulk_world_destroy(handle);
}

static void a_reload_takes_up_a_new_look(void **state) {
    (void)state;
    skulk_map map;
    skulk_world *handle = whole_world("return { map = 'a', legend = { a = {} } }");
    assert_int_equal(
        skulk_world_set_level(handle, "level.lua",
                              "return { map = 'a', legend = { a = { look = { color = 9 } } } }"),
        SKULK_OK);
    skulk_world_map(handle, &map);
    assert_int_equal(map.looks['a'].color, 9);
    skulk_world_destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_DESK(fields_show_what_is_set_and_what_could_be),
        AT_DESK(a_nested_value_changes_alone),
        AT_DESK(each_form_writes_its_own_lua),
        AT_DESK(a_bad_value_is_refused_with_its_cause),
        AT_DESK(text_stays_text_and_can_be_typed_again),
        AT_DESK(a_table_that_cannot_be_listed_says_so),
        AT_DESK(a_polygon_gains_and_loses_corners),
        AT_DESK(a_new_character_is_painted_renamed_and_deleted),
        AT_DESK(renaming_a_door_keeps_its_pair),
        AT_DESK(an_outline_leaves_its_inside_alone),
        cmocka_unit_test(own_characters_look_different_even_in_a_save),
        cmocka_unit_test(a_reload_takes_up_a_new_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
