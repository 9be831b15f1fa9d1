#include "base/array.h"
#include "base/random.h"
#include "sandbox/ordered.h"
#include "source/text.h"

#include <lauxlib.h>
#include <lualib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define LOCATING_TEST(name) cmocka_unit_test_setup_teardown(name, open_arena, close_arena)

typedef struct workspace {
    memory memory;
    arena pool;
} workspace;

static int open_arena(void **state) {
    workspace *w = *state = test_calloc(1, sizeof(workspace));
    w->pool.memory = &w->memory;
    return 0;
}

static int close_arena(void **state) {
    workspace *w = *state;
    memory_release(&w->memory);
    test_free(w);
    return 0;
}

/* Pops a Lua value. */
static value *to_tree(lua_State *L, arena *pool) {
    value *v = ARENA_NEW(pool, value, 1);
    int index = lua_gettop(L), type = lua_type(L, index);
    v->type = type == LUA_TTABLE ? VALUE_TABLE : type == LUA_TSTRING ? VALUE_STRING : VALUE_INTEGER;
    if (type == LUA_TNUMBER) v->integer = lua_tointeger(L, index);
    if (type == LUA_TSTRING) {
        v->size = lua_rawlen(L, index);
        v->text = arena_copy(pool, lua_tostring(L, index), v->size);
    }
    int count = type == LUA_TTABLE ? ordered_push_keys(L, index) : 0;
    for (value **link = &v->first; count-- > 0; link = &(*link)->next) {
        lua_rawgeti(L, index + 1, ++v->count);
        lua_pushvalue(L, -1);
        lua_rawget(L, index);
        *link = to_tree(L, pool);
        value *key = to_tree(L, pool);
        if (key->type == VALUE_STRING)
            (*link)->name = key->text;
        else if (key->integer != v->count)
            (*link)->key = key;
    }
    lua_settop(L, index - 1);
    return v;
}

static value *locate(void **state, const char *text) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    if (luaL_dostring(L, text)) fail_msg("%s", lua_tostring(L, -1));
    value *tree = to_tree(L, &((workspace *)*state)->pool);
    lua_close(L);
    source_locate(tree, "x.lua", text, strlen(text));
    return tree;
}

/* The scripts below say where they are: each number in them should be found on that line. */
static int check_numbers(const value *v) {
    assert_string_equal(v->file, "x.lua");
    int checked = v->type == VALUE_INTEGER && v->integer > 0;
    if (checked) assert_int_equal(v->line, v->integer);
    VALUE_EACH (entry, v)
        checked += check_numbers(entry);
    return checked;
}

static const char TRICKY[] =
    "-- return { a = 0 }\n"
    "return { --[==[ a = ]] {\n"
    "]==] a = 3, text = 'b = \\' {', more = \"\\\n"
    "}\", ['two words'] = 4;\n"
    "  update = function(self) local b = { b = 0 }\n"
    "    if b.b == 0 then for _ = 1, 2 do end elseif b then return { b = 0 } end\n"
    "    repeat local c, d = 0, 0 until c end,\n"
    "  b = 8, list = { 8, math.max(0, 8),\n"
    "    { x = 9 }, [4] = 9,\n"
    "    [9] = 10 }, holed = { 10, nil,\n"
    "    11 },\n"
    "}";

static void follows_a_returned_constructor(void **state) {
    const value *tree = locate(state, TRICKY);
    assert_int_equal(check_numbers(tree), 10);
    assert_int_equal(tree->line, 2);
    assert_int_equal(value_get(tree, "update")->line, 5);
}

static void follows_a_module_that_is_built_in_steps(void **state) {
    const value *tree = locate(state, "local other = { speed = 0 }\n"
                                      "local M = {\n"
                                      "  speed = 3, states = {} }\n"
                                      "M.range = 4\n"
                                      "function M.update() M.range = 0 end\n"
                                      "M.states.rush = {\n"
                                      "  success = 7 }\n"
                                      "M['states'].rush.failure = 8\n"
                                      "function M:exit() end\n"
                                      "other.M = { speed = 0 } other.range = 0\n"
                                      "return M");
    assert_int_equal(check_numbers(tree), 4);
    assert_int_equal(tree->line, 2);
    assert_int_equal(value_get(tree, "update")->line, 5);
    assert_int_equal(value_get(tree, "exit")->line, 9);
}

static void follows_locals_and_calls(void **state) {
    const value *tree = locate(state, "local function guard(t) return t end\n"
                                      "local rush <const> = { success = 2 }\n"
                                      "local states = { rush = rush,\n"
                                      "  wait = guard { success = 4,\n"
                                      "    failure = 5 } }\n"
                                      "states.flee = guard({\n"
                                      "  success = 7 })\n"
                                      "return { states = states }");
    assert_int_equal(check_numbers(tree), 4);
    assert_int_equal(value_get(tree, "states")->line, 8);
}

static void places_a_long_string_at_its_first_character(void **state) {
    assert_int_equal(locate(state, "return { map = [[\n##\n##\n]] }")->first->line, 2);
    assert_int_equal(locate(state, "return { map =\n[=[##\n##]=] }")->first->line, 2);
    assert_int_equal(locate(state, "\nlocal map = [[\n##\n]]\nreturn { map = map }")->first->line,
                     3);
}

static void counts_lines_as_lua_does(void **state) {
    assert_int_equal(
        check_numbers(locate(state, "return {\r\n2, -- x\r3,\n\r4, --[[\r\n\r\n]] 6 }")), 4);
}

static void gives_built_values_the_line_of_their_table(void **state) {
    const value *tree = locate(state, "local function row() return { 3, { 3 } } end\n"
                                      "return {\n"
                                      "  spawns = row() }");
    assert_int_equal(check_numbers(tree), 2);
}

static void places_every_spawn_of_a_huge_level(void **state) {
    enum { SPAWNS = 60000 };
    char *text = arena_alloc(&((workspace *)*state)->pool, SPAWNS * 40), *at = text;
    at += snprintf(at, 40, "return { spawns = {\n");
    for (int i = 0; i < SPAWNS; i++)
        at += snprintf(at, 40, "{ kind = 'hunter', x = %d },\n", i + 2);
    snprintf(at, 40, "} }");
    assert_int_equal(check_numbers(locate(state, text)), SPAWNS);
}

static void check_within(const value *v, int lines) {
    assert_in_range(v->line, 1, lines);
    VALUE_EACH (entry, v)
        check_within(entry, lines);
}

static void survives_text_that_is_cut_and_garbled(void **state) {
    static const char NOISE[] = "{}[]()=,.'\"\\-^\0\xff";
    value *tree = locate(state, TRICKY);
    random_stream dice = {1};
    for (int round = 0; round < 5000; round++) {
        int size = 1 + random_below(&dice, sizeof TRICKY - 1);
        char *text = test_malloc((size_t)size);
        memcpy(text, TRICKY, (size_t)size);
        for (int i = round % 12; i > 0; i--) {
            int at = random_below(&dice, size);
            text[at] = NOISE[random_below(&dice, sizeof NOISE - 1)];
        }
        source_locate(tree, "x.lua", text, (size_t)size);
        check_within(tree, 12);
        assert_in_range(source_next_power(text, (size_t)size, 0), 0, 12);
        test_free(text);
    }
}

static void finds_powers_other_than_squares(void **state) {
    (void)state;
    static const char TEXT[] = "a = x ^ 2 + y^2.0 -- x ^ 3\n"
                               "b = ('^a'):rep(2) .. [[^]]\n"
                               "c = x ^ 3 + x ^ 4\n"
                               "d = x ^ 2.5\n"
                               "e = x ^ 2 ^ 2\n"
                               "f = x ^ 20\n"
                               "g = x ^ 2";
    static const int NEXT[] = {3, 3, 3, 4, 5, 6, 0};
    for (int line = 0; line < COUNT_OF(NEXT); line++)
        assert_int_equal(source_next_power(TEXT, sizeof TEXT - 1, line), NEXT[line]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOCATING_TEST(follows_a_returned_constructor),
        LOCATING_TEST(follows_a_module_that_is_built_in_steps),
        LOCATING_TEST(follows_locals_and_calls),
        LOCATING_TEST(places_a_long_string_at_its_first_character),
        LOCATING_TEST(counts_lines_as_lua_does),
        LOCATING_TEST(gives_built_values_the_line_of_their_table),
        LOCATING_TEST(places_every_spawn_of_a_huge_level),
        LOCATING_TEST(survives_text_that_is_cut_and_garbled),
        cmocka_unit_test(finds_powers_other_than_squares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
