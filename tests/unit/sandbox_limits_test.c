#include "sandbox/block_pool.h"
#include "sandbox_fixture.h"

#include <stdio.h>
#include <stdlib.h>

#define SPIN "local function spin() while true do end end "
#define HUGE_LIST "local t = setmetatable({}, { __len = function() return 1 << 29 end }) "

static void expect_all_to_fault(fixture *f, const char *const *scripts, int count,
                                const char *part) {
    for (int i = 0; i < count; i++) {
        expect_fault(f, scripts[i], part);
        expect_result(f, "return 1 + 1", "2");
    }
}

static void stops_an_endless_loop_wherever_it_hides(void **state) {
    static const char *const SCRIPTS[] = {
        "while true do end",
        "local function again() return again() end again()",
        SPIN "while true do pcall(spin) end",
        SPIN "return pcall(pcall, spin)",
        SPIN "return xpcall(spin, spin)",
        SPIN "return xpcall(error, spin)",
        SPIN "table.sort({ 1, 2 }, spin)",
        SPIN "pcall(string.gsub, 'a', 'a', spin)",
        SPIN "return setmetatable({}, { __index = spin }).x",
        SPIN "return pcall(tostring, setmetatable({}, { __tostring = spin }))",
        SPIN "for _ in pairs(setmetatable({}, { __pairs = spin })) do end",
    };
    expect_all_to_fault(*state, SCRIPTS, COUNT_OF(SCRIPTS), ":1: the script used up its budget");
}

static void charges_for_work_done_in_c(void **state) {
    static const char *const SCRIPTS[] = {
        "return ('a'):rep(40):find(('a*'):rep(40) .. 'b')",
        "return ('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))",
        "return ('a'):rep(60000):gsub('.-b', '')",
        "for _ in ('('):rep(60000):gmatch('%b()') do end",
        "return ('a'):rep(60000):find('[' .. ('b'):rep(60000) .. ']')",
        "return ('a'):rep(60000):find(('a'):rep(30000) .. 'b', 1, true)",
        "return ('a'):rep(60000):gsub('()', ('%0'):rep(30000))",
        "table.move({}, 1, 1 << 60, 2)",
        "table.concat({}, '', 1, 1 << 60)",
        HUGE_LIST "table.insert(t, 1, 0)",
        HUGE_LIST "table.remove(t, 1)",
        HUGE_LIST "table.unpack(t)",
        HUGE_LIST "table.sort(t)",
        "local s = ('a'):rep(30000) for i = 1, 2000 do local _ = s .. s end",
        "local s = ('a'):rep(30000) for i = 1, 2000 do s:upper() end",
        "local s = (' '):rep(30000) for i = 1, 2000 do tonumber(s) end",
        "local t = {} for i = 1, 2000 do t[-i] = i end for i = 1, 2000 do pairs(t) end",
        "local t = {} for i = 1, 2000 do t[-i] = i end for i = 1, 2000 do next(t) end",
    };
    expect_all_to_fault(*state, SCRIPTS, COUNT_OF(SCRIPTS), "budget");
    expect_result(*state, "return #(''):rep(1 << 62)", "0");
}

static void bounds_the_length_of_strings(void **state) {
    static const char *const SCRIPTS[] = {
        "return ('x'):rep(65537)",
        "return ('xy'):rep(math.maxinteger, 'z')",
        "local s = 'x' while true do pcall(function() s = s .. s end) end",
        "return ('x'):rep(65536) .. 'y'",
        "local function f(s, n) return n > 0 and #f(s, n - 1) or s .. s end f(('x'):rep(4e4), 99)",
        "local s = ('x'):rep(40000) return ('%s%s'):format(s, s)",
        "local s = ('x'):rep(40000) return table.concat({ s, s })",
        "local s = ('x'):rep(40000) return s:gsub('x', 'yy')",
    };
    expect_all_to_fault(*state, SCRIPTS, COUNT_OF(SCRIPTS), ":1: string too long");
    expect_result(*state, "return #(('x'):rep(65535) .. 'y')", "65536");
}

static void allows_a_longer_literal(void **state) {
    static char script[100011] = "return #'";
    memset(script + 9, '.', 100000);
    script[100009] = '\'';
    expect_result(*state, script, "100000");
}

static void stops_runaway_recursion(void **state) {
    fixture *f = *state;
    expect_fault(f, "local function f() return 1 + f() end f()", ":1: stack overflow");
    assert_non_null(strstr(f->fault.traceback, "in function 'f'\n..."));
    expect_fault(
        f, "local t = setmetatable({}, { __index = function(t, k) return t[k] end }) return t.x",
        "stack overflow");
    expect_fault(f, "local function f(...) return f(1, 2, 3, 4, 5, 6, 7, 8, ...) end f()",
                 "arguments");
    expect_fault(f, "return table.unpack({}, 1, 5000)", "too many results");
    expect_fault(f, "return ('a'):rep(300):match(('a?'):rep(300))", "too complex");
    expect_result(f, "local function f(n) return n > 0 and 1 + f(n - 1) or 0 end return f(1900)",
                  "1900");

    use_limits(f, (sandbox_limits){.heap = 256 << 20, .longest_string = 1 << 16});
    expect_fault(f, "local function f() return 1 + f() end f()", "stack overflow");
}

static void enforces_the_heap_limit_past_pcall(void **state) {
    fixture *f = *state;
    sandbox_set_heap_limit(f->box, 1 << 20);
    expect_fault(f, "local t = {}\npcall(function()\nfor i = 1, 1e9 do t[i] = i end\nend)",
                 ":3: out of memory");
    expect_fault(f, "local t\n\nwhile true do xpcall(function() t = { t } end, type) end",
                 ":3: out of memory");
    assert_in_range(sandbox_heap_used(f->box), 0, (1 << 20) + 1024);
    expect_result(f, "return #('x'):rep(60000)", "60000");
}

static void does_not_count_garbage_against_the_heap(void **state) {
    fixture *f = *state;
    sandbox_set_heap_limit(f->box, 300 << 10);
    lua_gc(f->L, LUA_GCSTOP);
    expect_success(f, "for i = 1, 100 do local _ = ('x'):rep(60000):sub(2), { i } end");
}

static void gives_up_rather_than_collect_at_every_step(void **state) {
    fixture *f = *state;
    expect_success(f, "local t = {} for i = 1, 20000 do t[i] = {} end return t");
    lua_setfield(f->L, GLOBALS, "hoard");
    sandbox_collect(f->box);
    sandbox_set_heap_limit(f->box, sandbox_heap_used(f->box) + 8192);
    expect_fault(f, "while true do local _ = {} end", "out of memory");
}

static void lets_the_owner_pass_the_limits(void **state) {
    fixture *f = *state;
    expect_fault(f, "while true do end", "budget");
    lua_newuserdatauv(f->L, 2 * USUAL_LIMITS.heap, 0);
    sandbox_charge(f->L, INT64_MAX);
    assert_true(sandbox_heap_used(f->box) > USUAL_LIMITS.heap);
}

static int call_and_ignore_failure(lua_State *L) {
    fixture *f = sandbox_context(L);
    script_fault ignored;
    lua_pushboolean(L, sandbox_call(f->box, 0, 0, &ignored));
    return 1;
}

static int spend(lua_State *L) {
    sandbox_charge(L, luaL_checkinteger(L, 1));
    return 0;
}

static void shares_one_budget_among_nested_calls(void **state) {
    fixture *f = *state;
    add_global(f, "nested", call_and_ignore_failure);
    add_global(f, "spend", spend);
    for (int i = 0; i < 3; i++)
        expect_success(f, "spend(600000)");
    expect_fault(f, "spend(600000)\nreturn nested(function()\nspend(600000) end)",
                 ":3: the script used up");
    expect_result(f, "return nested(function() error('mine') end)", "false");
}

static lua_Integer rounds_within_budget(fixture *f) {
    lua_newtable(f->L);
    lua_setfield(f->L, GLOBALS, "tally");
    expect_fault(f,
                 "local class = { __index = {} }\n"
                 "for round = 1, 1e9 do\n"
                 "  tally[1] = round\n"
                 "  local t = setmetatable({ b = 1, a = 2, [('k'):rep(round % 50)] = 3 }, class)\n"
                 "  for k in pairs(t) do t[k] = k:rep(40) .. round end\n"
                 "  for k in next, t do t[k] = nil end\n"
                 "end",
                 "budget");
    lua_getfield(f->L, GLOBALS, "tally");
    lua_rawgeti(f->L, -1, 1);
    return lua_tointeger(f->L, -1);
}

static void spends_the_same_whatever_the_collector_and_earlier_calls_did(void **state) {
    fixture *f = *state;
    lua_Integer rounds = rounds_within_budget(f);
    assert_true(rounds > 1000);
    expect_success(f, "for i = 1, 77 do end");
    lua_gc(f->L, LUA_GCINC, 100, 400, 8);
    assert_int_equal(rounds_within_budget(f), rounds);
    lua_gc(f->L, LUA_GCSTOP);
    assert_int_equal(rounds_within_budget(f), rounds);
}

/* Left alone, either of these would take hours. */
static void falls_back_on_time_for_work_that_cannot_be_counted(void **state) {
    fixture *f = *state;
    use_limits(f, (sandbox_limits){.instructions = 1000000000,
                                   .heap = 4 << 20,
                                   .longest_string = 1 << 16,
                                   .seconds = 0.05});
    expect_fault(f, "local a, b = ('\\0'):rep(9000), ('\\0'):rep(9001) while a < b do end",
                 "seconds");

    static char chain[8 << 20] = "local a return a";
    for (size_t at = strlen(chain); at + 6 < sizeof chain; at += 5)
        snprintf(chain + at, 6, " or a");
    expect_fault(f, chain, "too long to compile");
}

typedef struct host {
    int calls, allowed;
} host;

static void *host_resize(void *user, void *block, size_t old_size, size_t size) {
    (void)old_size;
    host *h = user;
    h->calls++;
    if (size > 0) return h->calls > h->allowed ? NULL : realloc(block, size);
    free(block);
    return NULL;
}

static const char BUSY_SCRIPT[] =
    "local t = {} for i = 1, 200 do t[i] = { x = i, name = 'n' .. i } end\n"
    "for _, v in pairs(t) do v.name = ('%s!'):format(v.name):rep(v.x // 2) end\n"
    "table.sort(t, function(a, b) return a.x > b.x end)";

static void stops_calling_the_host_allocator_once_steady(void **state) {
    (void)state;
    if (RECYCLING_BYPASSED) skip();
    host h = {.allowed = INT32_MAX};
    fixture f = {.memory.allocator = {host_resize, &h}, .file = "busy.lua"};
    memory_keep_headroom(&f.memory, (size_t)256 * 1024);
    use_limits(&f, USUAL_LIMITS);
    for (int i = 0; i < 500; i++)
        expect_success(&f, BUSY_SCRIPT);
    int warm = h.calls;
    for (int i = 0; i < 500; i++)
        expect_success(&f, BUSY_SCRIPT);
    assert_int_equal(h.calls, warm);
    memory_release(&f.memory);
}

static bool completes(fixture *f) {
    if (setjmp(*f->memory.escape)) return false;
    use_limits(f, USUAL_LIMITS);
    expect_success(f, BUSY_SCRIPT);
    return true;
}

static void can_be_abandoned_when_the_host_refuses_memory(void **state) {
    (void)state;
    int refusals = 0;
    for (bool done = false; !done; refusals += !done) {
        host h = {.allowed = refusals + refusals * refusals / 8};
        fixture f = {.memory.allocator = {host_resize, &h}, .file = "busy.lua"};
        jmp_buf escape;
        f.memory.escape = &escape;
        done = completes(&f);
        memory_release(&f.memory);
    }
    assert_true(refusals > 10);
}

static void keeps_the_contents_of_pooled_blocks(void **state) {
    (void)state;
    memory owner = {0};
    block_pool pool = {.memory = &owner};
    random_stream dice = {5};
    struct {
        char *bytes;
        size_t size;
    } blocks[64] = {{0}};
    for (int round = 0; round < 4000 + COUNT_OF(blocks); round++) {
        int i = round < 4000 ? random_below(&dice, COUNT_OF(blocks)) : round - 4000;
        size_t size = round < 4000 ? (size_t)random_below(&dice, 1 << random_below(&dice, 22)) : 0;
        char *bytes = block_pool_resize(&pool, blocks[i].bytes, blocks[i].size, size);
        size_t kept = size < blocks[i].size ? size : blocks[i].size;
        if (kept > 0) assert_true(bytes[0] == i && memcmp(bytes, bytes + 1, kept - 1) == 0);
        if (size > 0) memset(bytes, i, size);
        blocks[i].bytes = bytes;
        blocks[i].size = size;
    }
    assert_int_equal(pool.used, 0);
    block_pool_free(&pool);
    assert_int_equal(owner.used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(stops_an_endless_loop_wherever_it_hides),
        SANDBOX_TEST(charges_for_work_done_in_c),
        SANDBOX_TEST(bounds_the_length_of_strings),
        SANDBOX_TEST(allows_a_longer_literal),
        SANDBOX_TEST(stops_runaway_recursion),
        SANDBOX_TEST(enforces_the_heap_limit_past_pcall),
        SANDBOX_TEST(does_not_count_garbage_against_the_heap),
        SANDBOX_TEST(gives_up_rather_than_collect_at_every_step),
        SANDBOX_TEST(lets_the_owner_pass_the_limits),
        SANDBOX_TEST(shares_one_budget_among_nested_calls),
        SANDBOX_TEST(spends_the_same_whatever_the_collector_and_earlier_calls_did),
        SANDBOX_TEST(falls_back_on_time_for_work_that_cannot_be_counted),
        cmocka_unit_test(stops_calling_the_host_allocator_once_steady),
        cmocka_unit_test(can_be_abandoned_when_the_host_refuses_memory),
        cmocka_unit_test(keeps_the_contents_of_pooled_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
