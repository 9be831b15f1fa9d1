#include "base/trig.h"
#include "sandbox_fixture.h"

#include <lualib.h>
#include <stdio.h>

/* Scripts that are run here and in stock Lua note the outcome of each call that they try. */
static const char PRELUDE[] =
    "local log, seed = {}, 1\n"
    "local function roll(n) seed = (seed * 1103515245 + 12345) % (1 << 31) return (seed >> 8) % n "
    "+ 1 end\n"
    "local function pick(list) return list[roll(#list)] end\n"
    "local function join(parts, most)\n"
    "  local s = '' for _ = 2, roll(most + 1) do s = s .. pick(parts) end return s\n"
    "end\n"
    "local function show(...)\n"
    "  local all = table.pack(...)\n"
    "  for i = 1, all.n do all[i] = type(all[i]) == 'table' and '{}' or tostring(all[i]) end\n"
    "  return table.concat(all, ',')\n"
    "end\n"
    "local function try(f, ...)\n"
    "  local outcome = table.pack(pcall(f, ...))\n"
    "  local result = outcome[1] and show(table.unpack(outcome, 2, outcome.n)) or 'error'\n"
    "  log[#log + 1] = (select('#', ...) > 0 and show(...) or '') .. ' -> ' .. result\n"
    "end\n";

static void expect_same_as_stock(fixture *f, const char *trials) {
    char script[4096];
    snprintf(script, sizeof script, "%s%s\nreturn log", PRELUDE, trials);
    use_limits(f, (sandbox_limits){
                      .instructions = 1000000000, .heap = 64 << 20, .longest_string = 1 << 16});
    expect_success(f, script);
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    assert_false(luaL_dostring(stock, script));

    lua_Integer count = luaL_len(stock, -1);
    assert_true(count > 0);
    assert_int_equal(luaL_len(f->L, -1), count);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(f->L, -1, i);
        lua_rawgeti(stock, -1, i);
        assert_string_equal(lua_tostring(f->L, -1), lua_tostring(stock, -1));
        assert_int_equal(lua_rawlen(f->L, -1), lua_rawlen(stock, -1));
        lua_pop(f->L, 1);
        lua_pop(stock, 1);
    }
    lua_close(stock);
}

static void matches_patterns_as_stock_lua_does(void **state) {
    expect_same_as_stock(
        *state,
        "local letters = { 'a', 'a', 'b', 'B', '1', ' ', '(', ')', ']', '-', '^', '%', '\\0', "
        "'\\200' }\n"
        "local pieces = { 'a', 'a', 'b', '.', '.', '*', '+', '-', '?', '(', ')', '()', '(.)', "
        "'(a*)', '^',\n"
        "  '$', '%', '%a', '%W', '%s', '%1', '%2', '[', ']', '[^', '[a-b]', '[^%d]', '[]-]', "
        "'%b()',\n"
        "  '%baa', '%f[%w]', '%f[^a]', '%f', '\\0' }\n"
        "local with = { 'x', '', '%0%0', '<%1>', '%2', '%%', '%', 7, { a = 'A', b = false, B = {} "
        "}, show }\n"
        "local function all(s, p, at)\n"
        "  local found = '' for a, b in s:gmatch(p, at) do found = found .. show(a, b) .. ';' end "
        "return found\n"
        "end\n"
        "for _ = 1, 8000 do\n"
        "  local s, p, at = join(letters, 8), join(pieces, 5), pick { 1, 1, 1, 0, 3, -2, 9, -20 }\n"
        "  try(string.find, s, p, at, roll(8) == 1)\n"
        "  try(string.match, s, p, at)\n"
        "  try(all, s, p, at)\n"
        "  local r, most = pick(with), pick { 99, 99, 1, 0 }\n"
        "  try(function(...) return s:gsub(p, r, most) end, s, p)\n"
        "end\n"
        "for class in ('acdglpsuwxACDGLPSUWXq'):gmatch('.') do\n"
        "  for c = 1, 255 do try(string.find, string.char(c), '%' .. class) end\n"
        "end");
}

static void slices_strings_as_stock_lua_does(void **state) {
    expect_same_as_stock(
        *state,
        "local places = { math.mininteger, -9, -4, -3, -1, 0, 1, 2, 3, 4, 5, 9, math.maxinteger }\n"
        "for _, s in ipairs { '', 'a', 'aZ@[', '`z{\\200', ('xy'):rep(200), 12 } do\n"
        "  for _, f in ipairs { 'len', 'lower', 'upper', 'reverse', 'byte' } do try(string[f], s) "
        "end\n"
        "  for n = -1, 7 do try(string.rep, s, n) try(string.rep, s, n, ', ') end\n"
        "  for _, i in ipairs(places) do\n"
        "    try(string.sub, s, i) try(string.byte, s, i) try(string.char, 65, i)\n"
        "    for _, j in ipairs(places) do try(string.sub, s, i, j) try(string.byte, s, i, j) end\n"
        "  end\n"
        "end");
}

static void formats_as_stock_lua_does(void **state) {
    expect_same_as_stock(
        *state,
        "local values = { 0, 65, -7, 1.5, -0.0, 3.0, 1e308, math.huge, math.mininteger, '12', "
        "'text',\n"
        "  'a\"\\\\\\n\\r1\\127', true }\n"
        "local letters = { 'a', 'A', 'c', 'd', 'e', 'E', 'f', 'g', 'G', 'i', 'o', 's', 'u', 'x', "
        "'X', 'y' }\n"
        "for _ = 1, 8000 do\n"
        "  local format = '<%' .. join({ '-', '+', ' ', '#', '0' }, 2) .. pick { '', '', '7', "
        "'99', '100' }\n"
        "    .. pick { '', '', '.', '.2', '.99' } .. pick(letters) .. '>%%'\n"
        "  try(string.format, format, pick(values))\n"
        "end\n"
        "for _, v in ipairs(values) do try(string.format, '%q', v) try(string.format, '%s %s', v) "
        "end\n"
        "try(string.format, '%q', {}) try(string.format, '%q', nil) try(string.format, '%', 1)");
}

static void edits_lists_as_stock_lua_does(void **state) {
    expect_same_as_stock(*state,
                         "local function on(size, name, ...)\n"
                         "  local t = {} for i = 1, size do t[i] = i * 7 % 5 end\n"
                         "  return show(table[name](t, ...)), table.unpack(t, -2, 9)\n"
                         "end\n"
                         "for size = 0, 4 do\n"
                         "  for _, name in ipairs { 'insert', 'remove', 'concat', 'unpack', 'sort' "
                         "} do try(on, size, name) end\n"
                         "  for i = -1, 6 do\n"
                         "    try(on, size, 'insert', i) try(on, size, 'insert', i, 'x') try(on, "
                         "size, 'remove', i)\n"
                         "    for j = -1, 6 do\n"
                         "      try(on, size, 'concat', '-', i, j) try(on, size, 'unpack', i, j)\n"
                         "      for to = 0, 4 do try(on, size, 'move', i, j, to) end\n"
                         "    end\n"
                         "  end\n"
                         "  try(on, size, 'move', 1, 2, math.maxinteger) try(on, size, 'move', "
                         "math.mininteger, 1, 1)\n"
                         "end");
}

static void catches_errors_as_stock_lua_does(void **state) {
    expect_same_as_stock(
        *state, "try(function() return pcall(select, 2, 'a', 'b', nil) end)\n"
                "try(function() return pcall(error, {}) end)\n"
                "try(function() return xpcall(select, show, 2, 'a', 'b') end)\n"
                "try(function() return xpcall(error, string.upper, 'oops', 0) end)\n"
                "try(pcall) try(tonumber, ' 0x10 ') try(tonumber, 'z', 36) try(rawlen, 'abc')");
}

static void sorts_stably_whatever_the_comparison(void **state) {
    expect_success(*state,
                   "local t = {} for i = 1, 1000 do t[i] = { rank = i * 37 % 11, id = i } end\n"
                   "table.sort(t, function(a, b) return a.rank < b.rank end)\n"
                   "for i = 2, 1000 do\n"
                   "  local a, b = t[i - 1], t[i]\n"
                   "  assert(a.rank < b.rank or a.rank == b.rank and a.id < b.id)\n"
                   "end\n"
                   "table.sort(t, function() return true end)\n"
                   "local sum = 0 for _, v in ipairs(t) do sum = sum + v.id end\n"
                   "assert(sum == 500500)");
}

#define MIXED                                                                                      \
    "local t = { 'x', 'y', b = 1, ab = 1, a = 1, B = 1, [true] = 1, [false] = 1, [-3] = 1, [1.5] " \
    "= 1 } "
#define LIST_KEYS "local s = '' for k in walk(t) do s = s .. tostring(k) .. ' ' end return s"

static void walks_keys_in_one_order(void **state) {
    const char *order = "-3 1 1.5 2 B a ab b false true ";
    expect_result(*state, MIXED "local walk = pairs " LIST_KEYS, order);
    expect_result(*state, MIXED "local function walk() return next, t end " LIST_KEYS, order);
    expect_result(*state, MIXED "return next(t, 'ab') .. next(t, 2) .. tostring(next({}))",
                  "bBnil");
}

static void walks_on_while_fields_are_assigned_and_cleared(void **state) {
    expect_success(*state, "for _, walk in ipairs { pairs, function(t) return next, t end } do\n"
                           "  local t, seen = {}, 0\n"
                           "  for i = 1, 3000 do t[-i] = 0 end\n"
                           "  for k, v in walk(t) do\n"
                           "    assert(k == seen * 2 - 3000 and v == seen)\n"
                           "    seen = seen + 1\n"
                           "    t[k], t[k + 1] = nil, nil\n"
                           "    if t[k + 2] then t[k + 2] = seen end\n"
                           "  end\n"
                           "  assert(seen == 1500 and next(t) == nil)\n"
                           "end");
    expect_result(*state,
                  "local t, s = { a = 1, b = 2, c = 3 }, ''\n"
                  "for i in next, t do for j in next, t do s = s .. i .. j end t[i] = nil end\n"
                  "return s",
                  "aaabacbbbccc");
    expect_result(
        *state,
        "local t = { a = 1, b = 1, d = 1 } next(t, 'a') t.c = 1 return next(t, next(t, next(t)))",
        "c");
}

static void refuses_to_walk_keys_that_hash_by_address(void **state) {
    expect_fault(*state, "pairs({ 1, [{}] = 1 })", ":1: cannot walk");
    expect_fault(*state, "next({ a = 1, [type] = 1 })", ":1: cannot walk");
    expect_fault(*state, "next({ a = 1 }, {})", "bad argument #2");
}

static void gives_scripts_metatables_of_their_own(void **state) {
    expect_success(
        *state, "local Point = {} Point.__index = Point\n"
                "function Point.__add(a, b) return a.x + b.x end\n"
                "local p = setmetatable({ x = 2 }, Point)\n"
                "function Point:double() return self + self end\n"
                "assert(p:double() == 4 and getmetatable(p) == Point)\n"
                "Point.__add, Point.__len = nil, function() return 9 end\n"
                "local q = setmetatable({ x = 1 }, Point)\n"
                "assert(#q == 9 and not pcall(q.double, q))\n"
                "Point.__len = nil\n"
                "assert(#setmetatable({}, Point) == 0)\n"
                "assert(getmetatable(setmetatable(p, nil)) == nil)\n"
                "local locked = setmetatable({}, { __metatable = 'mine' })\n"
                "assert(getmetatable(locked) == 'mine' and not pcall(setmetatable, locked, {}))");
}

static void keeps_the_collector_out_of_metatables(void **state) {
    fixture *f = *state;
    expect_fault(f, "setmetatable({}, { __gc = type })", "\"__gc\" is not available");
    expect_fault(f, "setmetatable({}, { __close = type })", "\"__close\" is not available");
    expect_fault(f, "local m = {} setmetatable({}, m) m.__mode = 'v' setmetatable({}, m)",
                 "\"__mode\" is not available");
    expect_fault(f, "local t = {} setmetatable(t, { __call = t })", "must be a function");
    expect_fault(f,
                 "local m = {} local t = setmetatable({}, m) m.__close = type local c <close> = t",
                 "non-closable");

    expect_success(f, "local m = {} local t = setmetatable({ {} }, m) m.__mode = 'v' return t");
    sandbox_collect(f->box);
    assert_int_equal(lua_rawgeti(f->L, -1, 1), LUA_TTABLE);
}

static void shows_no_addresses_and_one_nan(void **state) {
    expect_result(*state, "return ('%s %p %s %s'):format({}, {}, type, tostring(type))",
                  "table table function function");
    expect_result(*state,
                  "return tostring(setmetatable({}, { __tostring = function() return 'me' end }))",
                  "me");
    expect_result(
        *state,
        "local n = 0 / 0 return ('%f %g %s %s '):format(n, -n, n, -n) .. table.concat({ n, -n })",
        "nan nan nan nan nannan");
}

static void draws_from_the_chosen_stream(void **state) {
    fixture *f = *state;
    expect_fault(f, "return math.random()", ":1: math.random cannot be used here");
    random_stream stream = {42}, twin = stream;
    assert_null(sandbox_use_random(f->box, &stream));
    expect_success(f, "return math.random()");
    assert_true(lua_tonumber(f->L, -1) == random_unit(&twin));
    assert_int_equal(stream.state, twin.state);
    expect_success(f,
                   "local seen = { 0, 0, 0 }\n"
                   "for _ = 1, 3000 do local n = math.random(3) seen[n] = seen[n] + 1 end\n"
                   "assert(math.min(table.unpack(seen)) > 900)\n"
                   "assert(math.random(-5, -5) == -5 and math.type(math.random(0)) == 'integer')\n"
                   "assert(math.random(math.mininteger, -1) < 0 and not pcall(math.random, 2, 1))");
    assert_ptr_equal(sandbox_use_random(f->box, NULL), &stream);
}

static void computes_with_the_portable_functions(void **state) {
    fixture *f = *state;
    for (int i = 1; i < 100; i++) {
        double x = i / 128.0;
        double expected[] = {portable_sin(x),       portable_cos(x),  portable_tan(x),
                             portable_asin(x),      portable_acos(x), portable_atan2(x, 1),
                             portable_atan2(x, -2), portable_exp(x),  portable_log(x),
                             portable_pow(x, x)};
        lua_pushnumber(f->L, x);
        lua_setfield(f->L, GLOBALS, "x");
        expect_success(
            f, "local m = math return { m.sin(x), m.cos(x), m.tan(x), m.asin(x), m.acos(x),\n"
               "m.atan(x), m.atan(x, -2), m.exp(x), m.log(x), m.pow(x, x) }");
        for (int n = 0; n < COUNT_OF(expected); n++) {
            lua_rawgeti(f->L, GLOBALS + 1, n + 1);
            assert_true(lua_tonumber(f->L, -1) == expected[n]);
        }
    }
    expect_result(f, "return math.log(8, 2) == 3 and math.log(1000, 10) == 3", "true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(matches_patterns_as_stock_lua_does),
        SANDBOX_TEST(slices_strings_as_stock_lua_does),
        SANDBOX_TEST(formats_as_stock_lua_does),
        SANDBOX_TEST(edits_lists_as_stock_lua_does),
        SANDBOX_TEST(catches_errors_as_stock_lua_does),
        SANDBOX_TEST(sorts_stably_whatever_the_comparison),
        SANDBOX_TEST(walks_keys_in_one_order),
        SANDBOX_TEST(walks_on_while_fields_are_assigned_and_cleared),
        SANDBOX_TEST(refuses_to_walk_keys_that_hash_by_address),
        SANDBOX_TEST(gives_scripts_metatables_of_their_own),
        SANDBOX_TEST(keeps_the_collector_out_of_metatables),
        SANDBOX_TEST(shows_no_addresses_and_one_nan),
        SANDBOX_TEST(draws_from_the_chosen_stream),
        SANDBOX_TEST(computes_with_the_portable_functions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
