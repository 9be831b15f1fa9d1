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

static uint64_t digest_at(skulk_world *handle, const tuning_file *file, address param) {
    const char *lua = as_lua(handle, address_follow(file->tree, param));
    return hash_bytes(HASH_START, lua, strlen(lua));
}

static address address_of_param(const char *archetype, const char *module, const char *param) {
    return (address){{{archetype, 0}, {module, 0}, {param, 0}}, 3};
}

/* One that is new is taken to have been tuned just now. */
static tuned_param *record_of(skulk_world *handle, const tuning_file *file, address param) {
    names *table = &handle->sim->names;
    tuned_param added = {names_intern(table, param.steps[0].key),
                         names_intern(table, param.steps[1].key),
                         names_intern(table, param.steps[2].key),
                         digest_at(handle, file, param),
                         {.memory = &handle->memory}};
    ARRAY_EACH (tuned_param, each, &handle->tuned)
        if (each->archetype == added.archetype && each->module == added.module &&
            each->param == added.param)
            return each;
    array_push(&handle->memory, &handle->tuned, added);
    return &handle->tuned.items[handle->tuned.count - 1];
}

void api_note_tuned(skulk_world *handle, const char *archetype, const char *param) {
    const char *dot = strrchr(param, '.');
    tuning_file file;
    problem passed_over;
    if (!dot || handle->script_folders.count == 0) return;
    if (!read_tuning(handle, &file, &passed_over)) file.tree = NULL;
    address where = address_of_param(
        archetype, arena_copy(&handle->scratch, param, (size_t)(dot - param)), dot + 1);
    tuned_param *record = record_of(handle, &file, where);
    record->in_file = digest_at(handle, &file, where);
    record->value.size = 0;
    value_write(&record->value, dot + 1,
                address_follow(params_tuning(handle->sim->scripts, &handle->scratch), where));
}

void api_follow_tuning(skulk_world *handle) {
    for (int i = handle->tuned.count - 1; i >= 0; i--) {
        tuned_param *each = &handle->tuned.items[i];
        tuning_file file;
        problem passed_over, path;
        address where = address_of_param(each->archetype, each->module, each->param);
        if (!read_tuning(handle, &file, &passed_over)) return;
        if (digest_at(handle, &file, where) == each->in_file) continue;
        problem_set(&path, NULL, 0, "%s.%s", each->module, each->param);
        writer *out = api_begin_command(handle, "set_param", (skulk_agent){NOBODY});
        write_string(out, "archetype", each->archetype);
        write_string(out, "param", path.message);
        write_bool(out, "undo", true);
        write_end(out);
        api_carry_out(handle, bytes_of(out), &passed_over);
        writer_free(&each->value);
        array_remove(&handle->tuned, i);
    }
}

/* In the past the world lacks the later tweaks, though it will get them as it plays on. */
static const value *all_tuned(skulk_world *handle) {
    arena *pool = &handle->scratch;
    const value *all = params_tuning(handle->sim->scripts, pool);
    ARRAY_EACH (const tuned_param, each, &handle->tuned) {
        if (each->value.size == 0) continue;
        value *layer = value_new_table(pool, NULL), *own = value_new_table(pool, each->archetype);
        value *module = value_new_table(pool, each->module);
        value_append(module, value_decode(pool, each->value.bytes, each->value.size));
        value_append(own, module);
        value_append(layer, own);
        all = value_merge(pool, all, layer);
    }
    return all;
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
    const value *all = all_tuned(handle);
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
