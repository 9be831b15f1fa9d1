#include "sandbox/ordered.h"

#include <lauxlib.h>
#include <lualib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static int keys_of(lua_State *L) {
    int count = ordered_push_keys(L, -1);
    assert_int_equal(lua_gettop(L), count < 0 ? 1 : 2);
    if (count >= 0) assert_int_equal(lua_rawlen(L, -1), count);
    return count >= 0;
}

static void run_in_stock_lua(const char *script) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_register(L, "keys", keys_of);
    if (luaL_dostring(L, script)) fail_msg("%s", lua_tostring(L, -1));
    lua_close(L);
}

static void agrees_with_a_plain_sort(void **state) {
    (void)state;
    run_in_stock_lua("math.randomseed(1)\n"
                     "local rank = { number = 1, string = 2, boolean = 3 }\n"
                     "local function before(a, b)\n"
                     "  if type(a) ~= type(b) then return rank[type(a)] < rank[type(b)] end\n"
                     "  if type(a) == 'boolean' then return b and not a end\n"
                     "  return a < b\n"
                     "end\n"
                     "for size = 0, 200 do\n"
                     "  local t, expected = {}, {}\n"
                     "  for _ = 1, size do\n"
                     "    local n = math.random(0, 40)\n"
                     "    local kinds = { n, n / -8, 'k' .. n, ('\\0'):rep(n), '\\200' .. n, n > "
                     "20, (1 << 53) + n,\n"
                     "      math.maxinteger - n, math.mininteger + n, 2.0 ^ 63, -1 / 0, 1e300 }\n"
                     "    t[kinds[math.random(#kinds)]] = true\n"
                     "  end\n"
                     "  for k in pairs(t) do expected[#expected + 1] = k end\n"
                     "  table.sort(expected, before)\n"
                     "  local found = keys(t)\n"
                     "  for i = 1, #expected + 1 do assert(found[i] == expected[i]) end\n"
                     "end");
}

static void lists_a_sequence_and_ignores_metamethods(void **state) {
    (void)state;
    run_in_stock_lua("local t = setmetatable({ 7, 8, 9 }, { __pairs = error, __len = error })\n"
                     "assert(table.concat(keys(t)) == '123')");
}

static void refuses_keys_that_hash_by_address(void **state) {
    (void)state;
    run_in_stock_lua("for _, key in ipairs { {}, print, io.stdout } do\n"
                     "  assert(keys({ 1, a = 2, [key] = 3 }) == nil)\n"
                     "end");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_a_plain_sort),
        cmocka_unit_test(lists_a_sequence_and_ignores_metamethods),
        cmocka_unit_test(refuses_keys_that_hash_by_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
