/* Tuned params go into the text of tuning.lua as it is on disk. All else there is its author's. */
#include "api/api.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/lua_text.h"
#include "script/folders.h"
#include "script/params.h"
#include "source/edit.h"

#include <string.h>

static const char HEADING[] =
    "-- Params by archetype, then by module. The viewer writes those that were tuned.\n"
    "---@type table<string, skulk.Overrides>\n";

typedef struct tuning_file {
    const char *path;
    uint64_t stamp;
    writer *text;
    const value *tree;
} tuning_file;

static bool run_text(skulk_world *handle, tuning_file *file, problem *out) {
    write_terminator(file->text);
    file->tree = level_text_run(&handle->scratch, file->path, (const char *)file->text->bytes,
                                file->text->size, out);
    return file->tree != NULL;
}

/* A file that is missing, or has only comments so far, gets an empty table. */
static bool read_tuning(skulk_world *handle, tuning_file *file, problem *out) {
    arena *pool = &handle->scratch;
    arena_clear(pool);
    const char *folder = handle->script_folders.items[handle->script_folders.count - 1];
    *file = (tuning_file){path_join(pool, folder, "tuning.lua"), .text = &handle->bytes};
    file->stamp = file_stamp(file->path);
    size_t size = 0;
    const char *text = file->stamp ? file_read(pool, file->path, LARGEST_SCRIPT, &size, out) : "";
    if (!text) return false;
    file->text->size = 0;
    write_raw(file->text, text, size);
    if (tokens_begin(text, size).current.kind == TOKEN_END)
        write_format(file->text, "%sreturn {}\n", size == 0 ? HEADING : "\n");
    return run_text(handle, file, out);
}

static const char *as_lua(skulk_world *handle, const value *v) {
    writer lua = {.memory = &handle->memory};
    write_lua(&lua, v, 0);
    const char *text = arena_copy(&handle->scratch, lua.bytes, lua.size);
    writer_free(&lua);
    return text;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text) + 1);
}

static uint64_t digest_at(skulk_world *handle, const tuning_file *file, address param) {
    return hash_text(HASH_START, as_lua(handle, address_follow(file->tree, param)));
}

/* One that is new is taken to have been tuned just now. */
static tuned_param *record_of(skulk_world *handle, const tuning_file *file, address param) {
    uint64_t key = HASH_START;
    for (int i = 0; i < param.count; i++)
        key = hash_text(key, param.steps[i].key);
    ARRAY_EACH (tuned_param, each, &handle->tuned)
        if (each->key == key) return each;
    tuned_param added = {key, digest_at(handle, file, param)};
    array_push(&handle->memory, &handle->tuned, added);
    return &handle->tuned.items[handle->tuned.count - 1];
}

static address address_of_param(const char *archetype, const char *module, const char *param) {
    return (address){{{archetype, 0}, {module, 0}, {param, 0}}, 3};
}

void api_note_tuned(skulk_world *handle, const char *archetype, const char *param) {
    const char *dot = strrchr(param, '.');
    tuning_file file;
    problem passed_over;
    if (!dot || handle->script_folders.count == 0 || !read_tuning(handle, &file, &passed_over))
        return;
    address where = address_of_param(
        archetype, arena_copy(&handle->scratch, param, (size_t)(dot - param)), dot + 1);
    record_of(handle, &file, where)->in_file = digest_at(handle, &file, where);
}

static bool agree(skulk_world *handle, const value *a, const value *b) {
    if (value_is_numeric(a) && value_is_numeric(b)) return value_number(a) == value_number(b);
    return strcmp(as_lua(handle, a), as_lua(handle, b)) == 0;
}

static bool put_param(skulk_world *handle, tuning_file *file, address where, const value *tuned,
                      int *kept) {
    const value *written = address_follow(file->tree, where);
    if (agree(handle, written, tuned)) return true;
    if (written && record_of(handle, file, where)->in_file != digest_at(handle, file, where)) {
        ++*kept;
        return true;
    }
    const char *lua = as_lua(handle, tuned);
    source_edit edit = {file->text, file->tree, &handle->scratch};
    if (source_set(&edit, where, lua) && run_text(handle, file, &handle->error) &&
        agree(handle, address_follow(file->tree, where), tuned))
        return true;
    return problem_set(&handle->error, file->path, 0,
                       "is left as it is, since code builds the table for %s.%s. Set %s = %s "
                       "there by hand.",
                       where.steps[0].key, where.steps[1].key, where.steps[2].key, lua);
}

#define EACH_TUNED(archetype, module, param, all)                                                  \
    VALUE_EACH (archetype, all)                                                                    \
        VALUE_EACH (module, archetype)                                                             \
            VALUE_EACH (param, module)

static bool write_tuning(skulk_world *handle, const char **path, int *kept) {
    tuning_file file;
    problem cause;
    bool read = read_tuning(handle, &file, &cause);
    *path = file.path;
    if (!read)
        return problem_set(&handle->error, file.path, 0,
                           "is left as it is, since it does not load by itself: %s", cause.message);
    const value *all = params_tuning(handle->sim->scripts, &handle->scratch);
    EACH_TUNED(archetype, module, param, all) {
        address where = address_of_param(archetype->name, module->name, param->name);
        if (!put_param(handle, &file, where, param, kept)) return false;
    }
    if (!skulk_output_write((skulk_target){file.path, .stamp = file.stamp}, file.text->bytes,
                            file.text->size, &handle->error))
        return false;
    EACH_TUNED(archetype, module, param, all) {
        address where = address_of_param(archetype->name, module->name, param->name);
        if (agree(handle, address_follow(file.tree, where), param))
            record_of(handle, &file, where)->in_file = digest_at(handle, &file, where);
    }
    return true;
}

skulk_status skulk_world_write_tuning(skulk_world *handle, const char **path, int *kept) {
    *kept = 0;
    if (!api_usable(handle) || handle->script_folders.count == 0)
        return api_refuse(handle, "there is no script folder");
    API_ENTER(handle);
    return api_leave(handle, write_tuning(handle, path, kept) ? SKULK_OK : SKULK_BAD_FILE);
}
