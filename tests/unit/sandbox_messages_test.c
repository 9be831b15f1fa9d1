#include "sandbox_fixture.h"

#include <stdio.h>

static void expect_message(fixture *f, const char *script, const char *after_file) {
    expect_fault(f, script, after_file);
    assert_string_equal(f->fault.cause.message + strlen(f->file), after_file);
}

static int raise_without_place(lua_State *L) {
    lua_pushliteral(L, "no such agent");
    return lua_error(L);
}

static void check_places(fixture *f) {
    add_global(f, "binding", raise_without_place);
    expect_message(f, "\nerror('x')", ":2: x");
    expect_message(f, "\nerror('x', 0)", ":2: x");
    expect_message(f, "local function f()\nerror('x', 2) end\nf()", ":3: x");
    expect_message(f, "\n\nreturn binding()", ":3: no such agent");
    expect_message(f, "\nassert(false)", ":2: assertion failed!");
    expect_message(f, "local t\nreturn t.x", ":2: attempt to index a nil value (local 't')");
    expect_message(f, "\nreturn math.sin({})",
                   ":2: bad argument #1 to 'sin' (number expected, got table)");
    expect_message(f, "\n\nreturn +", ":3: unexpected symbol near '+'");
    expect_fault(f, "\nerror({})", ":2: an error was raised with a table value");
    expect_fault(f, "\nerror()", ":2: an error was raised with a nil value");
    expect_fault(f, "\nwhile true do end", ":2: the script used up");
}

static void starts_every_fault_with_file_and_line(void **state) {
    check_places(*state);
}

static void keeps_a_long_file_name_whole(void **state) {
    fixture *f = *state;
    char name[128];
    for (int length = 45; length < 60; length++) {
        snprintf(name, sizeof name, "my game/%0*d.lua", length, 7);
        f->file = name;
        check_places(f);
    }
}

static int run_helper(lua_State *L) {
    fixture *f = sandbox_context(L);
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    script_fault fault;
    sandbox_push_globals(L);
    if (sandbox_load(f->box, "lib/helper.lua", text, size, -1, &fault.cause) &&
        sandbox_call(f->box, 0, 1, &fault))
        return 1;
    lua_pushstring(L, fault.cause.message);
    return lua_error(L);
}

static void keeps_the_place_of_a_fault_that_is_passed_on(void **state) {
    fixture *f = *state;
    add_global(f, "helper", run_helper);
    expect_result(f, "return helper('return 4')", "4");
    assert_false(run(f, "helper('\\nerror(\"inner\")')"));
    assert_string_equal(f->fault.cause.message, "lib/helper.lua:2: inner");
    assert_false(run(f, "helper('\\n\\n)')"));
    assert_string_equal(f->fault.cause.message, "lib/helper.lua:3: unexpected symbol near ')'");
}

static void traces_script_frames_only(void **state) {
    fixture *f = *state;
    expect_fault(
        f, "local function look()\nerror('x')\nend\ntable.sort({ 1, 2 }, function()\nlook()\nend)",
        "x");
    assert_string_equal(f->fault.traceback, "skills/x.lua:2: in function 'look'\n"
                                            "skills/x.lua:5: in the function at line 4\n"
                                            "skills/x.lua:4: in the file's top level");
}

static void accepts_a_byte_order_mark_and_crlf(void **state) {
    expect_result(*state, "\xef\xbb\xbflocal a = 1\r\nreturn a\r\n", "1");
    expect_message(*state, "\xef\xbb\xbf\r\n\r\nerror('x')\r\n", ":3: x");
    expect_result(*state, "", "nil");
}

static void refuses_bytecode(void **state) {
    expect_fault(*state, "\x1bLuaT", ":1: this is compiled bytecode");
    expect_fault(*state, "\xef\xbb\xbf\x1bLuaT", ":1: this is compiled bytecode");
}

static void refuses_source_that_nests_too_deeply(void **state) {
    char script[1000] = "return ";
    memset(script + 7, '{', 900);
    expect_fault(*state, script, "overflow");
}

static void says_which_names_are_withheld(void **state) {
    static const char *const NAMES[] = {
        "io",     "os",          "debug",          "load",           "loadfile",
        "dofile", "package",     "coroutine",      "collectgarbage", "rawset",
        "_G",     "string.dump", "math.randomseed"};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        char script[64], message[64];
        snprintf(script, sizeof script, "return %s", NAMES[i]);
        snprintf(message, sizeof message, ":1: \"%s\" is not available to scripts.", NAMES[i]);
        expect_fault(*state, script, message);
    }
    expect_result(*state, "return ('').dump", "nil");
}

static void suggests_the_nearest_name(void **state) {
    fixture *f = *state;
    add_global(f, "require", raise_without_place);
    expect_message(f, "reqiure 'x'", ":1: \"reqiure\" is not declared. Did you mean \"require\"?");
    expect_message(f, "math.flor(1)", ":1: \"math.flor\" is not declared. Did you mean \"floor\"?");
    assert_int_equal(lua_getfield(f->L, GLOBALS, "absent"), LUA_TNIL);
}

static void refuses_writes_to_globals_and_libraries(void **state) {
    expect_fault(*state, "count = 1", ":1: cannot set the global \"count\"");
    expect_fault(*state, "function pairs() end", "cannot set the global \"pairs\"");
    expect_fault(*state, "math.pi = 3", "cannot set \"math.pi\"");
    expect_fault(*state, "table.insert(string, 1)", "read-only");
    expect_fault(*state, "setmetatable(_ENV, nil)", "protected");
    expect_fault(*state, "setmetatable(math, {})", "protected");
    expect_result(*state, "return getmetatable('') or getmetatable(_ENV) or getmetatable(math)",
                  "false");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(starts_every_fault_with_file_and_line),
        SANDBOX_TEST(keeps_a_long_file_name_whole),
        SANDBOX_TEST(keeps_the_place_of_a_fault_that_is_passed_on),
        SANDBOX_TEST(traces_script_frames_only),
        SANDBOX_TEST(accepts_a_byte_order_mark_and_crlf),
        SANDBOX_TEST(refuses_bytecode),
        SANDBOX_TEST(refuses_source_that_nests_too_deeply),
        SANDBOX_TEST(says_which_names_are_withheld),
        SANDBOX_TEST(suggests_the_nearest_name),
        SANDBOX_TEST(refuses_writes_to_globals_and_libraries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
