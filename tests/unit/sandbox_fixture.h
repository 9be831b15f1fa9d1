/* A fresh sandbox for each test, and ways to run a script in it. */
#ifndef SKULK_TESTS_SANDBOX_FIXTURE_H
#define SKULK_TESTS_SANDBOX_FIXTURE_H

#include "base/array.h"
#include "sandbox/sandbox.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#define SANDBOX_TEST(name) cmocka_unit_test_setup_teardown(name, open_fixture, close_fixture)

enum { GLOBALS = 1 }; /* where the table of globals stays on the stack */

static const sandbox_limits USUAL_LIMITS = {
    .instructions = 1000000, .heap = 4 << 20, .longest_string = 1 << 16};

typedef struct fixture {
    memory memory;
    sandbox *box;
    lua_State *L;
    const char *file;
    script_fault fault;
} fixture;

static inline void use_limits(fixture *f, sandbox_limits limits) {
    sandbox_destroy(f->box);
    f->box = sandbox_create(&f->memory, limits, f);
    f->L = sandbox_state(f->box);
    sandbox_push_globals(f->L);
}

static inline int open_fixture(void **state) {
    fixture *f = *state = test_calloc(1, sizeof(fixture));
    f->file = "skills/x.lua";
    use_limits(f, USUAL_LIMITS);
    return 0;
}

/* Fails the test if the sandbox does not give back all its memory. */
static inline int close_fixture(void **state) {
    fixture *f = *state;
    sandbox_destroy(f->box);
    bool leaked = f->memory.used > 0;
    test_free(f);
    return leaked;
}

static inline void add_global(fixture *f, const char *name, lua_CFunction function) {
    lua_pushcfunction(f->L, function);
    lua_setfield(f->L, GLOBALS, name);
}

/* On success the script's first result is on top of the stack. */
static inline bool run(fixture *f, const char *script) {
    lua_settop(f->L, GLOBALS);
    bool ran = sandbox_load(f->box, f->file, script, strlen(script), GLOBALS, &f->fault.cause) &&
               sandbox_call(f->box, 0, 1, &f->fault);
    assert_int_equal(lua_gettop(f->L), GLOBALS + ran);
    return ran;
}

static inline void expect_success(fixture *f, const char *script) {
    if (!run(f, script)) fail_msg("%s\nfailed: %s", script, f->fault.cause.message);
}

static inline void expect_result(fixture *f, const char *script, const char *result) {
    expect_success(f, script);
    assert_string_equal(sandbox_tostring(f->L, -1, NULL), result);
}

static inline void expect_fault(fixture *f, const char *script, const char *part) {
    if (run(f, script)) fail_msg("%s\ndid not fail", script);
    const char *message = f->fault.cause.message;
    if (!strstr(message, part) || strncmp(message, f->file, strlen(f->file)) != 0)
        fail_msg("%s\nfailed with: %s\nand not with: %s", script, message, part);
}

#endif
