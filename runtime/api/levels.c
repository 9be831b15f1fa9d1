/* The level behind a world: reading it, and swapping in each new version of its files. */
#include "api/api.h"
#include "base/file.h"
#include "base/hash.h"
#include "level/level_text.h"
#include "script/library.h"

#include <string.h>

const value *api_read_level(skulk_world *handle, arena *pool, const char *text, problem *out) {
    return level_file_read(
        &handle->level,
        (level_reading){pool, out, handle->level_path,
                        .modules = handle->sim->scripts->library->definitions.modules},
        text);
}

const value *api_take_level(skulk_world *handle, arena *pool, const char *called,
                            const skulk_value *given) {
    const value *tree;
    if (!given || given->type != SKULK_VALUE_TABLE)
        return problem_set(&handle->error, called, 0, "must be a table"), NULL;
    value_intake how = {pool, &handle->error, called, .most_bytes = LARGEST_SAVE, .located = true};
    return values_take(how, given, &tree) ? level_in_lua_order(pool, tree) : NULL;
}

/* Leaves it in `handle->bytes` as a command. */
static uint64_t encode(skulk_world *handle, const value *tree) {
    handle->bytes.size = 0;
    value_write(&handle->bytes, "level", tree);
    return hash_bytes(HASH_START, handle->bytes.bytes, handle->bytes.size);
}

static void add_importers_warnings(skulk_world *handle) {
    problem text;
    ARRAY_EACH (const char *, each, &handle->level.reading.warnings) {
        problem_set(&text, NULL, 0, "%s", *each);
        reports_add(&handle->sim->scripts->reports, REPORT_LEVEL_WARNING, 0, &text, "");
    }
}

bool api_start_level(skulk_world *handle, const value *tree, uint64_t seed) {
    if (!sim_start(handle->sim, tree, seed, &handle->error)) return false;
    add_importers_warnings(handle);
    handle->level_digest = encode(handle, tree);
    writer_free(&handle->bytes);
    return true;
}

/* The tree is checked before it becomes a command, since a command knows no files or lines. */
static skulk_status swap_in(skulk_world *handle, const value *tree, problem *out) {
    sim *s = handle->sim;
    level plan;
    if (!tree || !sim_read_level(s, tree, &plan, out)) return SKULK_BAD_FILE;
    entities_free(&plan.entities, s->world->memory);
    uint64_t digest = encode(handle, tree);
    bool differs = digest != handle->level_digest;
    skulk_status status = differs ? api_carry_out(handle, bytes_of(&handle->bytes), out) : SKULK_OK;
    if (status != SKULK_OK) return status;
    handle->level_digest = digest;
    /* In the past, the world may have some earlier version laid out. */
    const timeline *t = handle->timeline;
    if (differs || !t || t->now == t->history.last) {
        sim_review_level(s, tree);
        add_importers_warnings(handle);
    }
    return SKULK_OK;
}

static skulk_status read_and_swap(skulk_world *handle, const char *text, problem *out) {
    arena pool = {.memory = &handle->memory};
    skulk_status status = swap_in(handle, api_read_level(handle, &pool, text, out), out);
    arena_free(&pool);
    arena_clear(&handle->sim->scratch);
    return status;
}

/* Whether other scripts could change what the level comes to, or mend what is amiss in it. */
static bool depends_on_scripts(const skulk_world *handle) {
    if (handle->level.imported || handle->level_status != SKULK_OK) return true;
    return !handle->level.given_as_text && !handle->draft &&
           reports_any(&handle->sim->scripts->reports, REPORT_LEVEL_WARNING);
}

name api_follow_level(skulk_world *handle, bool scripts_changed) {
    if (!handle->level_path) return NULL;
    name changed = names_intern(&handle->sim->names, level_file_changed(&handle->level));
    if (!changed && !(scripts_changed && depends_on_scripts(handle))) return NULL;
    if (handle->draft) {
        handle->level_status = api_follow_draft(handle) ? SKULK_OK : SKULK_BAD_FILE;
        handle->level_error = handle->error;
    } else {
        handle->level_status = read_and_swap(handle, NULL, &handle->level_error);
    }
    /* An editor that truncates and then writes is caught in between. */
    if (handle->level_status != SKULK_OK && changed &&
        store_stamp(&handle->level.store, changed) == HASH_START) {
        handle->level_status = SKULK_NOT_YET;
        problem_set(&handle->level_error, changed, 0, "is empty");
    }
    return changed;
}

skulk_status skulk_world_set_level(skulk_world *handle, const char *path, const char *text) {
    if (!path) return api_refuse(handle, "name the level");
    API_ENTER(handle);
    handle->level_path = names_intern(&handle->sim->names, path);
    handle->level_status = read_and_swap(handle, text, &handle->level_error);
    if (handle->level_status != SKULK_OK) handle->error = handle->level_error;
    return api_leave(handle, handle->level_status);
}

skulk_status skulk_world_set_level_data(skulk_world *handle, const skulk_value *given) {
    API_ENTER(handle);
    arena pool = {.memory = &handle->memory};
    const value *tree = api_take_level(handle, &pool, "level", given);
    int warnings = handle->level.reading.warnings.count; /* of the file that it replaces */
    handle->level.reading.warnings.count = 0;
    skulk_status status = tree ? swap_in(handle, tree, &handle->error) : SKULK_BAD_ARGUMENT;
    arena_free(&pool);
    arena_clear(&handle->sim->scratch);
    if (status == SKULK_OK) {
        handle->level_path = NULL;
        handle->level_status = SKULK_OK;
        handle->level.imported = false;
    } else {
        handle->level.reading.warnings.count = warnings;
    }
    return api_leave(handle, status);
}

bool skulk_world_import(const skulk_world *handle, skulk_import *out) {
    if (!api_usable(handle) || !handle->level.imported) return false;
    const level_reading *from = &handle->level.reading;
    *out = (skulk_import){from->width, from->height, from->findings.items, from->findings.count};
    return true;
}

/* Lua files all begin alike, so the only way to tell is to run it. An empty one will do. */
static bool holds_level(skulk_world *handle, const char *path) {
    problem why;
    size_t size;
    const char *text = file_read(&handle->scratch, path, LARGEST_SAVE, &size, &why);
    if (!text || size == 0) return text != NULL;
    const value *tree = level_text_run(&handle->scratch, path, text, size, &why);
    return value_is(value_get(tree, "map"), VALUE_STRING) ||
           value_is(value_get(tree, "storeys"), VALUE_TABLE);
}

static bool write_level(skulk_world *handle, const char *path) {
    arena_clear(&handle->scratch);
    const value *tree = api_read_level(handle, &handle->scratch, NULL, &handle->error);
    if (!tree) return false;
    ARRAY_EACH (const watched_file, source, &handle->level.watched)
        if (strcmp(source->path, path) == 0 || file_is_same(source->path, path))
            return problem_set(&handle->error, path, 0,
                               "is what the level is read from. Name another file.");
    skulk_target target = {path, .stamp = file_stamp(path)};
    if (target.stamp && !holds_level(handle, path))
        return problem_set(&handle->error, path, 0,
                           "is not a level, and is never overwritten. Name another file.");
    handle->bytes.size = 0;
    level_text_write(&handle->scratch, tree, &handle->bytes);
    return skulk_output_write(target, handle->bytes.bytes, handle->bytes.size, &handle->error);
}

skulk_status skulk_world_write_level(skulk_world *handle, const char *path) {
    if (!api_usable(handle) || !handle->level_path)
        return api_refuse(handle, "a save or a recording cannot be written as a level");
    API_ENTER(handle);
    return api_leave(handle, write_level(handle, path) ? SKULK_OK : SKULK_BAD_FILE);
}
