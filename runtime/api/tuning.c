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

/* A param of an archetype. The module of one of its numbers is a group, such as "senses.sight". */
typedef struct param_name {
    const char *archetype, *module, *param;
} param_name;

static const char *path_of(skulk_world *handle, param_name named) {
    problem path;
    problem_set(&path, NULL, 0, "%s%s%s", named.module, *named.module ? "." : "", named.param);
    return arena_copy(&handle->scratch, path.message, strlen(path.message));
}

/* A number is as deep in tuning.lua as it is in an archetype. */
static address address_of_param(skulk_world *handle, param_name named) {
    address where = {{{named.archetype, 0}}, 1};
    bool nested = variants_names_number(handle->sim->variants, path_of(handle, named));
    for (const char *rest = named.module; *rest && where.count < DEEPEST_ADDRESS - 1;) {
        size_t size = nested ? strcspn(rest, ".") : strlen(rest);
        where = address_of(where, arena_copy(&handle->scratch, rest, size), 0);
        rest += size + (rest[size] == '.');
    }
    return address_of(where, named.param, 0);
}

static uint64_t digest_at(skulk_world *handle, const tuning_file *file, param_name named) {
    const char *lua = as_lua(handle, address_follow(file->tree, address_of_param(handle, named)));
    return hash_bytes(HASH_START, lua, strlen(lua));
}

/* One that is new is taken to have been tuned just now. */
static tuned_param *record_of(skulk_world *handle, const tuning_file *file, param_name named) {
    names *table = &handle->sim->names;
    tuned_param added = {names_intern(table, named.archetype),
                         names_intern(table, named.module),
                         names_intern(table, named.param),
                         digest_at(handle, file, named),
                         {.memory = &handle->memory}};
    ARRAY_EACH (tuned_param, each, &handle->tuned)
        if (each->archetype == added.archetype && each->module == added.module &&
            each->param == added.param)
            return each;
    array_push(&handle->memory, &handle->tuned, added);
    return &handle->tuned.items[handle->tuned.count - 1];
}

static const value *tuned_in_world(skulk_world *handle, bool with_shared) {
    arena *pool = &handle->scratch;
    return value_merge(pool, variants_tuning(handle->sim->variants, pool),
                       params_tuning(handle->sim->scripts, pool, with_shared));
}

void api_note_tuned(skulk_world *handle, const char *archetype, const char *param) {
    const char *dot = strrchr(param, '.');
    tuning_file file;
    problem passed_over;
    bool number = variants_names_number(handle->sim->variants, param);
    if (!(number ? archetype != NULL : dot != NULL) || handle->script_folders.count == 0) return;
    if (!archetype) archetype = EVERYBODY;
    if (!read_tuning(handle, &file, &passed_over)) file.tree = NULL;
    param_name named = {archetype,
                        dot ? arena_copy(&handle->scratch, param, (size_t)(dot - param)) : "",
                        dot ? dot + 1 : param};
    tuned_param *record = record_of(handle, &file, named);
    record->in_file = digest_at(handle, &file, named);
    record->value.size = 0;
    const value *module =
        value_get(value_get(tuned_in_world(handle, true), archetype), named.module);
    value_write(&record->value, named.param, value_get(module, named.param));
}

void api_follow_tuning(skulk_world *handle) {
    for (int i = handle->tuned.count - 1; i >= 0; i--) {
        tuned_param *each = &handle->tuned.items[i];
        tuning_file file;
        problem passed_over;
        param_name named = {each->archetype, each->module, each->param};
        if (!read_tuning(handle, &file, &passed_over)) return;
        if (digest_at(handle, &file, named) == each->in_file) continue;
        const char *path = path_of(handle, named);
        writer *out = api_begin_command(handle, "set_param", (skulk_agent){NOBODY});
        if (strcmp(each->archetype, EVERYBODY) != 0)
            write_string(out, "archetype", each->archetype);
        write_string(out, "param", path);
        write_bool(out, "undo", true);
        write_end(out);
        api_carry_out(handle, bytes_of(out), &passed_over);
        writer_free(&each->value);
        array_remove(&handle->tuned, i);
    }
}

/* In the past the world lacks the later tweaks, though it will get them as it plays on. Of
 * what is set for everybody, only a slider's doing is kept, and not that of an option. */
static const value *all_tuned(skulk_world *handle) {
    arena *pool = &handle->scratch;
    const value *all = tuned_in_world(handle, false);
    ARRAY_EACH (const tuned_param, each, &handle->tuned)
        if (each->value.size > 0)
            all = params_with_tuned(pool, all, each->archetype, each->module,
                                    value_decode(pool, each->value.bytes, each->value.size));
    return all;
}

static bool agree(skulk_world *handle, const value *a, const value *b) {
    if (value_is_numeric(a) && value_is_numeric(b)) return value_number(a) == value_number(b);
    return strcmp(as_lua(handle, a), as_lua(handle, b)) == 0;
}

static bool put_param(skulk_world *handle, tuning_file *file, param_name named, const value *tuned,
                      int *kept) {
    address where = address_of_param(handle, named);
    const value *written = address_follow(file->tree, where);
    if (agree(handle, written, tuned)) return true;
    if (written && record_of(handle, file, named)->in_file != digest_at(handle, file, named)) {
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
                       named.archetype, named.module, named.param, lua);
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
        param_name named = {archetype->name, module->name, param->name};
        if (!put_param(handle, &file, named, param, kept)) return false;
    }
    if (!skulk_output_write((skulk_target){file.path, .stamp = file.stamp}, file.text->bytes,
                            file.text->size, &handle->error))
        return false;
    EACH_TUNED(archetype, module, param, all) {
        param_name named = {archetype->name, module->name, param->name};
        if (agree(handle, address_follow(file.tree, address_of_param(handle, named)), param))
            record_of(handle, &file, named)->in_file = digest_at(handle, &file, named);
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
