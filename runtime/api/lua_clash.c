#include "api/lua_clash.h"

#include <string.h>

/* What a Lua first asks its allocator for, which is the memory of a new state. */
typedef struct first_request {
    size_t kind, size;
} first_request;

static void *note_and_refuse(void *user, void *block, size_t kind, size_t size) {
    (void)block;
    *(first_request *)user = (first_request){kind, size};
    return NULL;
}

/* This is safe to ask of any Lua, since no state comes of it. LuaJIT and 5.1 name no kind. */
static first_request probe(lua_State *(*new_state)(lua_Alloc, void *)) {
    first_request asked = {0, 0};
    new_state(note_and_refuse, &asked);
    return asked;
}

bool check_own_lua(problem *out) {
    if (probe(lua_newstate).kind == LUA_TTHREAD && lua_version(NULL) == LUA_VERSION_NUM)
        return true;
    return problem_set(out, NULL, 0,
                       "Skulk needs Lua 5.4, but another Lua in this program, such as LuaJIT, has "
                       "taken the names of its functions. Use the libskulk.so that `make` builds "
                       "with a Lua sealed inside it.");
}

bool check_outer_lua(const char *extension, problem *out) {
#ifdef __ELF__
    first_request own = probe(lua_newstate), outer = probe(OUTER_LUA.new_state);
    if (outer.kind != own.kind)
        return problem_set(out, NULL, 0,
                           "the extension \"%s\" needs Lua 5.4, but its calls would go to another "
                           "Lua in this program, such as LuaJIT. Leave the extension out, or keep "
                           "that Lua's names out of the program's global symbols.",
                           extension);
    if (outer.size != own.size || strcmp(OUTER_LUA.release, lua_ident) != 0)
        return problem_set(out, NULL, 0,
                           "the extension \"%s\" would call this program's Lua, which is not the "
                           "same as the " LUA_RELEASE " inside libskulk.so. Build Skulk against "
                           "the program's Lua, or link libskulk.a.",
                           extension);
#else
    (void)extension, (void)out;
#endif
    return true;
}
