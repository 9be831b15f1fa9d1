/* Adds skulk.crash() and skulk.hang(), which do what no script can. */
#include <skulk/extend.h>

#include <signal.h>
#include <unistd.h>

/* Of all the ways to die, this one leaves no core and no sanitizer's report. */
static int crash(lua_State *L) {
    (void)L;
    return raise(SIGKILL);
}

static int hang(lua_State *L) {
    (void)L;
    while (pause() < 0)
        continue;
    return 0;
}

static void open_mishaps(lua_State *L) {
    skulk_add_functions(L, (const luaL_Reg[]){{"crash", crash}, {"hang", hang}, {NULL, NULL}});
}

SKULK_API const skulk_extension *skulk_plugin(void) {
    static const skulk_extension mishaps = {
        .size = sizeof mishaps, .name = "mishaps", .open = open_mishaps};
    return &mishaps;
}
