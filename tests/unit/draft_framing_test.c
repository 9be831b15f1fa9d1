/* Resizing a level, and raising and removing its storeys. */
#include "drafting.h"

#include "world/footing.h"

static const char HOUSE[] =
    "local DOOR = 3.5\n"
    "local ROUND = { { 1.5, 1.5 }, { 5.5, 1.5, z = 3, wait = 2 } } -- one\n"
    "return {\n"
    "  storeys = {\n"
    "    {\n" MAP "    },\n"
    "    { z = 3, map = [=[\n________\n____...#\n____...#\n________\n]=],\n"
    "      heights = [[\n8*0\n0  0  3*0 0.1 0.2 0.3\n0  0  3*0 0.1 0.2 0.3\n8*0\n]] }, -- two\n"
    "  },\n"
    "  groups = { hall = { x = 1, y = 1, w = 3, h = 2 },\n"
    "    loft = { polygon = { { 4, 1 }, { 7, 1 }, { 7, 3 } }, z = 3 } },\n"
    "  paths = { round = ROUND },\n"
    "  links = { { kind = 'stairs', from = { x = 1.5, y = 2.5 }, to = { 4.5, 2.5, 3 } } },\n"
    "  points = { { x = DOOR, y = nil or 1.5, data = { x = 1 } } },\n"
    "  spawns = { { archetype = 'player', x = 2.5, y = 1.5 } },\n"
    "}\n";

#define RESIZING(...) ((skulk_edit){SKULK_EDIT_RESIZE, .growth = {__VA_ARGS__}})

static void growing_takes_everything_along(void **state) {
    skulk_world *handle = open_draft(*state, "house.lua", HOUSE);
    apply(handle, RESIZING(2, 1, 1, 0));
    assert_says(handle, "ROUND = { { 3.5, 2.5 }, { 7.5, 2.5, z = 3, wait = 2 } } -- one\n");
    assert_says(handle, "[[\n###########\n###########\n###......##\n###......##\n###########\n]]");
    assert_says(handle, "[=[\n___________\n___________\n______...#_\n");
    assert_says(handle, "[[\n11*0\n11*0\n3*0  0  3*0 0.1 0.2 2*0.3\n");
    assert_says(handle, "{ x = DOOR + 2, y = (nil or 1.5) + 1, data = { x = 1 } }");
    assert_says(handle, "  origin = { -2, -1 },\n");
    assert_non_null(
        strstr(draft_in(handle).remark, "moved by (2, 1), except in data and in scripts"));
    apply(handle, RESIZING(-2, -1, -1, 0));
    assert_null(strstr(draft_in(handle).text, "origin"));
    assert_null(strstr(draft_in(handle).remark, "Cut off"));
    assert_says(handle, "\n0  0  3*0 0.1 0.2 0.3\n8*0\n]] }, -- two\n");
    EDIT(handle, UNDO);
    EDIT(handle, UNDO);
    assert_string_equal(draft_in(handle).text, HOUSE);
}

static void a_world_in_play_stays_on_the_same_ground(void **state) {
    skulk_world *handle = open_draft(*state, "house.lua", HOUSE), *played = whole_world(HOUSE);
    skulk_agent player = skulk_world_player(played);
    assert_int_equal(skulk_world_step(played), SKULK_OK);
    assert_int_equal(skulk_agent_teleport(played, player, 6.5, 2.5, 0), SKULK_OK);
    apply(handle, RESIZING(3, 2, 0, 0));
    assert_int_equal(skulk_world_set_level(played, "level.lua", draft_in(handle).text), SKULK_OK);
    skulk_agent_state now = {.size = sizeof now};
    assert_int_equal(skulk_agent_get(played, player, &now), SKULK_OK);
    assert_true(now.x == 9.5 && now.y == 4.5);
    skulk_world_destroy(played);
}

static void nothing_is_cut_off_in_silence(void **state) {
    skulk_world *handle = open_draft(*state, "house.lua", HOUSE);
    assert_refuses(handle, RESIZING(-2, 0, 0, 0),
                   "cut off the path \"round\" at (1.5, 1.5) on storey 1, and 1 more");
    assert_refuses(handle, RESIZING(0, 0, -3, 0), "at (5.5, 1.5) on storey 2. Move or delete it");
    assert_refuses(handle, RESIZING(0, -2, 0, -2), "would be 8 by 0");
    assert_refuses(handle, RESIZING(INT32_MAX, 0, INT32_MAX, 0), "cells a side");
    assert_refuses(handle, RESIZING(INT32_MAX, 0, -INT32_MAX, 0), "cells a side");
    apply(handle, RESIZING(0, 0, -2, 0));
    assert_string_equal(draft_in(handle).remark, "The map is 6 by 4. Cut off 2 painted cells of "
                                                 "storey 1. Cut off 4 painted cells of storey 2.");
}

static void a_map_in_quotes_or_with_spaces_keeps_its_cells(void **state) {
    desk *d = *state;
    skulk_world *handle = open_draft(d, "yard.lua", "return { map = '#  #\\n####' } -- mine\r\n");
    apply(handle, RESIZING(-1, 0, -1, 0));
    assert_string_equal(draft_in(handle).text,
                        "return { map = [[\r\n .\r\n##\r\n]], origin = { 1, 0 } } -- mine\r\n");
    assert_string_equal(draft_in(handle).path, d->path);
}

static void places_that_code_makes_move_in_a_copy(void **state) {
    desk *d = *state;
    skulk_world *handle =
        open_draft(d, "yard.lua",
                   "local function post(x) return { x = x, y = 1.5 } end\n"
                   "return {\n" MAP "  posts = { post(1.5), { x = 2.5, y = 1.5 } } }");
    apply(handle, RESIZING(0, 0, 1, 1));
    assert_string_equal(draft_in(handle).path, d->path);
    apply(handle, RESIZING(1, 0, 0, 0));
    assert_non_null(strstr(draft_in(handle).path, "yard-2.lua"));
    assert_says(handle, "{ x = 2.5, y = 1.5 },\n    { x = 3.5, y = 1.5 },");
}

/* Whatever the sides, each cell and each thing that is left is where the first world has it. */
static void check_against(const skulk_world *handle, const skulk_world *first) {
    skulk_draft now = draft_in(handle), then = draft_in(first);
    assert_int_equal(now.count, then.count);
    for (int i = 0; i < now.count; i++) {
        const skulk_piece *a = &now.pieces[i], *b = &then.pieces[i];
        assert_true(a->at.x + now.origin.x == b->at.x && a->at.y + now.origin.y == b->at.y);
        for (int corner = 0; corner < a->corner_count; corner++)
            assert_true(a->corners[corner].x + now.origin.x == b->corners[corner].x &&
                        a->corners[corner].y + now.origin.y == b->corners[corner].y);
    }
    for (int storey = 0; storey < 2; storey++) {
        const grid *a = world_storey(handle->sim->world, storey);
        const grid *b = world_storey(first->sim->world, storey);
        for (int i = 0; i < a->width * a->height; i++) {
            cell at = {i % a->width + (int)now.origin.x, i / a->width + (int)now.origin.y};
            int old = at.y * b->width + at.x;
            assert_int_equal(a->symbols[i], grid_contains(b, at) ? b->symbols[old] : "#_"[storey]);
            if (storey > 0 && grid_contains(b, at))
                assert_int_equal(a->relief.heights[i], b->relief.heights[old]);
        }
    }
}

static void any_resize_keeps_what_is_left_in_place(void **state) {
    desk *d = *state;
    skulk_world *handle = open_draft(d, "house.lua", HOUSE),
                *first = whole_world_from(d->path, NULL);
    assert_int_equal(skulk_draft_open(first), SKULK_OK);
    random_stream luck = random_seeded(1, 0);
    int made = 0;
    for (int round = 0; round < 60; round++) {
        skulk_edit wanted = {.action = SKULK_EDIT_RESIZE};
        for (int side = 0; side < SKULK_SIDES; side++)
            wanted.growth[side] = random_below(&luck, 6) - 2;
        if (skulk_draft_edit(handle, &wanted) != SKULK_OK) {
            assert_non_null(strstr(skulk_world_error(handle), "that would"));
            continue;
        }
        check_against(handle, first);
        EDIT(handle, UNDO);
        made++;
    }
    assert_true(made > 10);
    skulk_world_destroy(first);
}

static void a_storey_is_raised_with_all_that_is_on_it(void **state) {
    skulk_world *handle = open_draft(*state, "house.lua", HOUSE);
    EDIT(handle, SET, .piece = PIECE(STOREY, 1), .text = "z = 4.5");
    EDIT(handle, SET, .piece = PIECE(STOREY, 1), .text = "name = loft");
    assert_says(handle, "{ 1.5, 1.5 }, { 5.5, 1.5, z = 4.5, wait = 2 }");
    assert_says(handle, "{ 7, 3 } }, z = 4.5 }");
    assert_says(handle, "from = { x = 1.5, y = 2.5 }, to = { 4.5, 2.5, 4.5 }");
    assert_says(handle, "name = \"loft\"");
    assert_refuses(handle,
                   (skulk_edit){SKULK_EDIT_SET, .piece = PIECE(STOREY, 1), .text = "z = -1"},
                   "from the lowest up");
}

static void what_loses_its_floor_is_named(void **state) {
    skulk_world *handle = open_draft(*state, "house.lua", HOUSE);
    EDIT(handle, FILL, .from = {6.5, 2.5}, .at = {6.5, 2.5}, .storey = 1, .symbol = '_');
    assert_null(draft_in(handle).remark);
    EDIT(handle, PAINT, .from = {5.5, 1.5}, .at = {5.5, 1.5}, .storey = 1, .symbol = '_');
    EDIT(handle, SETTLE, .continues = true);
    assert_string_equal(draft_in(handle).remark, "The path at (5.5, 1.5) is now on storey 1.");
}

static void only_an_empty_storey_is_deleted(void **state) {
    skulk_world *handle = open_draft(*state, "house.lua", HOUSE);
    assert_refuses(handle, (skulk_edit){SKULK_EDIT_DELETE, .piece = PIECE(STOREY, 1)},
                   "the group \"loft\" at (4, 1) on storey 2, and 2 more");
    EDIT(handle, ADD, .adds = SKULK_PIECE_STOREY);
    EDIT(handle, FILL, .at = {2.5, 0.5}, .storey = 2, .symbol = '.');
    EDIT(handle, DELETE, .piece = PIECE(STOREY, 2));
    assert_string_equal(draft_in(handle).remark, "Cut off 3 painted cells of storey 3.");
    assert_string_equal(draft_in(handle).text, HOUSE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_DESK(growing_takes_everything_along),
        AT_DESK(a_world_in_play_stays_on_the_same_ground),
        AT_DESK(nothing_is_cut_off_in_silence),
        AT_DESK(a_map_in_quotes_or_with_spaces_keeps_its_cells),
        AT_DESK(places_that_code_makes_move_in_a_copy),
        AT_DESK(any_resize_keeps_what_is_left_in_place),
        AT_DESK(a_storey_is_raised_with_all_that_is_on_it),
        AT_DESK(what_loses_its_floor_is_named),
        AT_DESK(only_an_empty_storey_is_deleted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
