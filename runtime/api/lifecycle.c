/* Making, restoring and destroying worlds, and the guard round every call. */
#include "api/api.h"
#include "level/level.h"
#include "script/folders.h"
#include "sim/save.h"
#include "skulk/extend.h"

#include <string.h>

void api_enter(skulk_world *handle) {
    handle->memory.escape = &handle->escape;
    handle->host_locale = uselocale(handle->c_locale);
}

skulk_status api_leave(skulk_world *handle, skulk_status status) {
    handle->memory.escape = NULL;
    uselocale(handle->host_locale);
    if (status != SKULK_NO_MEMORY) return status;
    handle->out_of_memory = true;
    problem_set(&handle->error, NULL, 0, "out of memory");
    return status;
}

skulk_status api_refuse(skulk_world *handle, const char *message) {
    if (handle && handle->out_of_memory) return SKULK_NO_MEMORY;
    if (handle) problem_set(&handle->error, NULL, 0, "%s", message);
    return SKULK_BAD_ARGUMENT;
}

const char *skulk_world_error(const skulk_world *handle) {
    return handle ? handle->error.message : "there is no world";
}

skulk_world_def skulk_default_world_def(void) {
    return (skulk_world_def){.size = sizeof(skulk_world_def),
                             .seed = 1,
                             .difficulty = "normal",
                             .instruction_budget = 1000000,
                             .heap_limit = 64 << 20,
                             .heap_limit_per_agent = 8 << 10};
}

void skulk_world_destroy(skulk_world *handle) {
    if (!handle) return;
    freelocale(handle->c_locale);
    /* Scripts have no finalizers, so the Lua state needs no closing: its blocks go with the rest.
     */
    memory all = handle->memory;
    memory_release(&all);
}

/* Where a new world's state comes from. With no bytes, it is the def's level file. */
typedef struct origin {
    const void *bytes;
    size_t size;
    bool is_save;
} origin;

static bool check_def(const skulk_world_def *def, const origin *from, problem *out) {
    if (!def || def->size != sizeof *def)
        return problem_set(out, NULL, 0, "a world def must come from skulk_default_world_def()");
    if (!from->bytes && (from->is_save || !def->level))
        return problem_set(out, NULL, 0,
                           from->is_save ? "there is no save" : "the def names no level");
    if (!def->difficulty || def->instruction_budget < 0)
        return problem_set(out, NULL, 0, "the def needs a difficulty, and a budget of 0 or more");
    for (int i = 0; i < def->script_folder_count; i++)
        if (!def->script_folders || !def->script_folders[i] || !def->script_folders[i][0])
            return problem_set(out, NULL, 0, "script folder %d has no name", i + 1);
    for (int i = 0; i < def->extension_count; i++)
        if (!def->extensions || !def->extensions[i] || !def->extensions[i]->open)
            return problem_set(out, NULL, 0, "extension %d has no open function", i + 1);
    return true;
}

bool api_read_scripts(skulk_world *handle) {
    handle->bytes.size = 0;
    arena_clear(&handle->scratch);
    return folders_read(handle->script_folders.items, handle->script_folders.count,
                        &handle->scratch, &handle->bytes, "reload", &handle->error);
}

static skulk_status load_scripts(skulk_world *handle, const skulk_world_def *def,
                                 const char *difficulty) {
    script_limits limits = {def->instruction_budget, def->heap_limit, def->heap_limit_per_agent};
    sim *s = handle->sim = sim_create(&handle->memory, limits, difficulty);
    for (int i = 0; i < def->extension_count; i++)
        def->extensions[i]->open(s->scripts->L);
    for (int i = 0; i < def->script_folder_count; i++)
        array_push(&handle->memory, &handle->script_folders,
                   names_intern(&s->names, def->script_folders[i]));
    if (!api_read_scripts(handle)) return SKULK_BAD_FILE;
    write_raw(&handle->files, handle->bytes.bytes, handle->bytes.size);
    return sim_load_scripts(
        s, value_decode(&handle->scratch, handle->files.bytes, handle->files.size), &handle->error);
}

static const value *read_level(arena *pool, const skulk_world_def *def, const origin *from,
                               problem *out) {
    if (!from->bytes) return level_file_read(pool, def->level, out);
    const value *tree = value_decode(pool, from->bytes, from->size);
    if (!tree) problem_set(out, "level", 0, "is damaged: its contents cannot be read");
    return tree;
}

static skulk_status build(skulk_world *handle, const skulk_world_def *def, const origin *from) {
    API_ENTER(handle);
    problem *error = &handle->error;
    arena source = {.memory = &handle->memory};
    save_contents save = {.difficulty = def->difficulty};
    const value *tree = from->is_save ? NULL : read_level(&source, def, from, error);
    if (from->is_save ? !save_open(&source, from->bytes, from->size, &save, error) : !tree)
        return api_leave(handle, SKULK_BAD_FILE);

    skulk_status status = load_scripts(handle, def, save.difficulty);
    if (status != SKULK_OK) return api_leave(handle, status);
    bool ready = tree ? sim_start(handle->sim, tree, def->seed, error)
                      : save_restore(handle->sim, &save, error);
    arena_free(&source);
    arena_free(&handle->sim->scratch);
    return api_leave(handle, ready ? SKULK_OK : SKULK_BAD_FILE);
}

static skulk_world *new_handle(skulk_allocator allocator) {
    memory first = {.allocator = allocator};
    skulk_world *handle = NEW(&first, skulk_world);
    locale_t c_locale = handle ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : (locale_t)0;
    if (!c_locale) {
        memory_release(&first);
        return NULL;
    }
    handle->memory = first;
    handle->c_locale = c_locale;
    handle->files.memory = handle->bytes.memory = handle->save.memory = &handle->memory;
    handle->scratch.memory = handle->canvas.memory = &handle->memory;
    return handle;
}

static skulk_status create(const skulk_world_def *def, origin from, skulk_world **made,
                           skulk_error *error) {
    problem unwanted;
    if (!error) error = &unwanted;
    if (!made)
        return problem_set(error, NULL, 0, "there is nowhere to put the world"), SKULK_BAD_ARGUMENT;
    *made = NULL;
    if (!check_def(def, &from, error)) return SKULK_BAD_ARGUMENT;
    skulk_world *handle = new_handle(def->allocator);
    if (!handle) return problem_set(error, NULL, 0, "out of memory"), SKULK_NO_MEMORY;

    skulk_status status = build(handle, def, &from);
    *error = handle->error;
    if (status == SKULK_OK)
        *made = handle;
    else
        skulk_world_destroy(handle);
    return status;
}

skulk_status skulk_world_create(const skulk_world_def *def, skulk_world **made,
                                skulk_error *error) {
    return create(def, (origin){0}, made, error);
}

skulk_status skulk_world_restore(const skulk_world_def *def, const void *save, size_t size,
                                 skulk_world **made, skulk_error *error) {
    return create(def, (origin){save, size, true}, made, error);
}

skulk_status api_create_from_data(const skulk_world_def *def, const void *level_bytes, size_t size,
                                  skulk_world **made, skulk_error *error) {
    return create(def, (origin){level_bytes, size, false}, made, error);
}

skulk_status skulk_world_create_empty(const skulk_world_def *def, skulk_world **made,
                                      skulk_error *error) {
    static const uint8_t ONE_CELL[] = {
        TAG_TABLE, TAG_STRING | TAG_NAMED, 'm', 'a', 'p', 0, 1, '.', 0, TAG_END};
    return api_create_from_data(def, ONE_CELL, sizeof ONE_CELL, made, error);
}
