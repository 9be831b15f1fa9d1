/* Running a level that is written in Lua. */
#include "grid/grid.h"
#include "level/level_file.h"
#include "level/lines.h"
#include "sandbox/sandbox.h"
#include "script/plain.h"
#include "source/text.h"

#include <string.h>

/* Room for a level that builds a large map with code, yet a quick end to one that never stops. */
enum { INSTRUCTIONS = 100000000, HEAP = 256 << 20, SECONDS = 10 };

/* What code may add to the data that is written out: the largest map, and as much again. A table
 * that is used twice is copied, so a few lines can otherwise ask for gigabytes. */
enum { BUILT_DATA = 32 << 20 };

/* Lua shows a byte that it cannot print only as a number, such as '<\194>'. */
static bool explain_stray_byte(problem *out) {
    if (!strstr(out->message, "near '<\\")) return false;
    return problem_append(out, ". That is a special character, such as a no-break space or a curly "
                               "quote. Retype it, and save the file as UTF-8.");
}

/* A level's script is easily given in its place, and most begin by requiring something. */
static bool explain_failure(const problem *cause, problem *out) {
    const char *text = cause->message, *required = strstr(text, "\"require\" is not declared");
    if (!required) return problem_set(out, NULL, 0, "%s", text);
    return problem_set(out, NULL, 0,
                       "%.*sa level cannot require other files. If this is a level's script, open "
                       "the level that names it in `script`.",
                       (int)(required - text), text);
}

/* Runs the file and writes the table that it returns. */
static bool run_level(sandbox *lua, const char *path, const char *text, size_t size, writer *bytes,
                      problem *out) {
    lua_State *L = sandbox_state(lua);
    script_fault fault;
    sandbox_push_globals(L);
    if (!sandbox_load(lua, path, text, size, lua_gettop(L), out)) return explain_stray_byte(out);
    if (!sandbox_call(lua, 0, 1, &fault)) return explain_failure(&fault.cause, out);
    if (!lua_istable(L, -1))
        return problem_set(out, path, 1, "a level must end with `return { map = [[...]] }`");
    plain_flaws flaws;
    size_t most = BUILT_DATA + 5 * size; /* literal data grows by less than that */
    plain_write(L, -1, bytes, NULL, &(plain_options){"level", .most_bytes = most}, &flaws);
    if (bytes->size > most)
        return problem_set(out, path, 1, "the level's code builds more than %d MB of data",
                           BUILT_DATA >> 20);
    return !flaws.lost || problem_set(out, path, flaws.line ? flaws.line : 1,
                                      "%s, but a level is plain data", flaws.first.message);
}

/* Whether a string's later lines follow it in the file, as they do in [[...]]. One that is built
 * by code, or written with \n, has only the line where it starts. */
static bool is_line_for_line(const value *string, const char *text, size_t size) {
    lines file = {.next = text, .end = text + size};
    lines row = {.next = string->text, .end = string->text + string->size};
    while (file.number < string->line)
        if (!lines_advance(&file)) return false;
    lines_advance(&row);
    while (lines_advance(&row))
        if (!lines_advance(&file) || file.size < row.size ||
            memcmp(file.text, row.text, row.size) != 0)
            return false;
    return true;
}

static void locate_rows(value *table, const char *text, size_t size) {
    for (value *entry = table->first; entry; entry = entry->next) {
        if (!entry->name) continue;
        if (entry->type == VALUE_STRING &&
            (!strcmp(entry->name, "map") || !strcmp(entry->name, "heights") ||
             !strcmp(entry->name, "depths")))
            entry->line_for_line = is_line_for_line(entry, text, size);
        if (entry->type != VALUE_TABLE || strcmp(entry->name, "storeys") != 0) continue;
        for (value *storey = entry->first; storey; storey = storey->next)
            if (storey->type == VALUE_TABLE) locate_rows(storey, text, size);
    }
}

static void locate(value *tree, const char *path, const char *text, size_t size) {
    source_locate(tree, path, text, size);
    locate_rows(tree, text, size);
}

const value *level_text_run(arena *pool, const char *path, const char *text, size_t size,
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
    if (tree) locate(tree, path, text, size);
    return tree;
}
