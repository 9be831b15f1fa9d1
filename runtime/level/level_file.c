#include "base/file.h"
#include "level/level.h"
#include "level/moving_ai.h"
#include "script/plain.h"
#include "script/sandbox.h"
#include "script/source_text.h"

/* Room for a level that builds a large map with code, yet a quick end to one that never stops. */
enum { INSTRUCTIONS = 100000000, HEAP = 256 << 20, SECONDS = 10 };

/* Runs the file and writes the table that it returns. */
static bool run_level(sandbox *lua, const char *path, const char *text, size_t size, writer *bytes,
                      problem *out) {
    lua_State *L = sandbox_state(lua);
    script_fault fault;
    sandbox_push_globals(L);
    if (!sandbox_load(lua, path, text, size, lua_gettop(L), out)) return false;
    if (!sandbox_call(lua, 0, 1, &fault))
        return problem_set(out, NULL, 0, "%s", fault.cause.message);
    if (!lua_istable(L, -1))
        return problem_set(out, path, 1, "a level must end with `return { map = [[...]] }`");
    plain_flaws flaws;
    plain_write(L, -1, bytes, NULL, &(plain_options){"level", .most_bytes = LARGEST_SAVE}, &flaws);
    return !flaws.lost || problem_set(out, path, flaws.line ? flaws.line : 1,
                                      "%s, but a level is plain data", flaws.first.message);
}

static const value *read_native(arena *pool, const char *path, const char *text, size_t size,
                                problem *out) {
    sandbox_limits limits = {INSTRUCTIONS, HEAP + 2 * size,
                             (size_t)2 * GRID_LARGEST_SIDE * GRID_LARGEST_SIDE, SECONDS};
    sandbox *lua = sandbox_create(pool->memory, limits, NULL);
    writer bytes = {.memory = pool->memory};
    bool ran = run_level(lua, path, text, size, &bytes, out);
    sandbox_destroy(lua);
    value *tree =
        ran ? value_decode(pool, arena_copy(pool, bytes.bytes, bytes.size), bytes.size) : NULL;
    writer_free(&bytes);
    if (tree) source_locate(tree, path, text, size);
    return tree;
}

const value *level_file_read(arena *pool, const char *path, problem *out) {
    size_t size = 0;
    const char *text = file_read(pool, path, LARGEST_SAVE, &size, out);
    if (!text) return NULL;
    if (path_ends_with(path, ".lua")) return read_native(pool, path, text, size, out);
    if (path_ends_with(path, ".map")) return moving_ai_read(pool, path, text, size, out);
    problem_set(out, path, 0,
                "is not a kind of level that Skulk reads. Give a .lua or a .map file.");
    return NULL;
}
