#include "level/level_file.h"

#include "level/level_text.h"
#include "level/moving_ai.h"

#include <string.h>

static const char *keep_text(level_file *file, const char *text) {
    return text ? arena_copy(&file->kept, text, strlen(text)) : NULL;
}

/* Before it is read, so that a save in between is noticed. */
static void follow(level_file *file, const char *path) {
    ARRAY_EACH (const watched_file, each, &file->watched)
        if (strcmp(each->path, path) == 0) return;
    watched_file added = {keep_text(file, path), 0};
    if (file->store.read)
        added.stamp = store_stamp(&file->store, path);
    else
        watch_file(&file->on_disk, path);
    array_push(file->kept.memory, &file->watched, added);
}

static bool exists(level_reading *self, const char *path) {
    follow((level_file *)self, path);
    return store_has(&((level_file *)self)->store, path);
}

static const char *read_bytes(level_reading *self, const char *path, size_t *size) {
    follow((level_file *)self, path);
    return store_read(&((level_file *)self)->store, self->pool, path, LARGEST_SAVE, size,
                      self->problem);
}

static const value *run(level_reading *self, const char *path) {
    size_t size;
    const char *text = read_bytes(self, path, &size);
    return text ? level_text_run(self->pool, path, text, size, self->problem) : NULL;
}

/* -1 if the game cannot say. */
static int count_sought(const level_file *file) {
    arena pool = {.memory = file->kept.memory};
    int count = 0;
    bool failed = false;
    while (
        store_find(&file->store, &pool, file->sought.folder, file->sought.ending, count, &failed))
        count++;
    arena_free(&pool);
    return failed ? -1 : count;
}

static const char *find(level_reading *self, const char *folder, const char *ending, int index) {
    level_file *file = (level_file *)self;
    if (!file->sought.folder) {
        file->sought.folder = keep_text(file, folder);
        file->sought.ending = keep_text(file, ending);
        file->sought.count = count_sought(file);
    }
    return store_find(&file->store, self->pool, folder, ending, index, &(bool){false});
}

/* "FILE.ldtk:NAME" names one level of a project. */
static void split_path(const store *from, arena *pool, const char **path, const char **part) {
    *part = NULL;
    for (const char *colon = strchr(*path, ':'); colon && !store_has(from, *path);
         colon = strchr(colon + 1, ':')) {
        const char *before = arena_copy(pool, *path, (size_t)(colon - *path));
        if (!store_has(from, before)) continue;
        *part = colon + 1;
        *path = before;
    }
}

bool level_file_is_there(const level_file *file, arena *pool, const char *path, problem *out) {
    const char *part;
    size_t size;
    split_path(&file->store, pool, &path, &part);
    return store_has(&file->store, path) || store_read(&file->store, pool, path, 0, &size, out);
}

static const value *import(level_file *file) {
    level_reading *from = &file->reading;
    if (strcmp(file->importer->release, SKULK_VERSION) != 0)
        return problem_set(from->problem, from->path, 0,
                           "needs libskulk-import " SKULK_VERSION ", but the program has %s",
                           file->importer->release),
               NULL;
    const value *tree = level_in_lua_order(from->pool, file->importer->import(from));
    ARRAY_EACH (skulk_finding, each, &from->findings)
        *each = (skulk_finding){keep_text(file, each->what), keep_text(file, each->name),
                                keep_text(file, each->taken), each->count};
    ARRAY_EACH (const char *, each, &from->warnings)
        *each = keep_text(file, *each);
    return tree;
}

static const value *read_by_ending(level_file *file) {
    level_reading *from = &file->reading;
    file->imported = file->importer && file->importer->takes(from->path);
    if (file->imported) return import(file);
    size_t size;
    if (!from->part && path_ends_with(from->path, ".lua")) return run(from, from->path);
    if (!from->part && path_ends_with(from->path, ".map")) {
        const char *text = read_bytes(from, from->path, &size);
        return text ? moving_ai_read(from->pool, from->path, text, size, from->problem) : NULL;
    }
    problem_set(
        from->problem, from->path, 0, "%s",
        from->part ? "holds one level. Leave out the colon and the name."
        : file->importer
            ? "is not a kind of level that Skulk reads. Give a .lua, .tmx, .tmj, .json, "
              ".ldtk, .obj, .gltf, .glb or .map file."
            : "is not a .lua or a .map file. For Tiled, LDtk and meshes, set the def's importer.");
    return NULL;
}

const value *level_file_read(level_file *file, level_reading from, const char *text) {
    from.path = arena_copy(from.pool, from.path, strlen(from.path));
    array_free(file->kept.memory, &file->reading.findings);
    array_free(file->kept.memory, &file->reading.warnings);
    file->watched.count = 0;
    file->on_disk.paths.memory = file->kept.memory;
    watch_list_clear(&file->on_disk);
    file->sought.folder = NULL;
    file->imported = false;
    file->given_as_text = text != NULL;
    arena_clear(&file->kept);

    split_path(&file->store, from.pool, &from.path, &from.part);
    from.exists = exists;
    from.read = read_bytes;
    from.run = run;
    from.find = find;
    file->reading = from;
    follow(file, from.path);
    return text ? level_text_run(from.pool, from.path, text, strlen(text), from.problem)
                : read_by_ending(file);
}

static const char *changed_for_the_game(const level_file *file) {
    ARRAY_EACH (const watched_file, each, &file->watched)
        if (store_stamp(&file->store, each->path) != each->stamp) return each->path;
    return NULL;
}

const char *level_file_changed(level_file *file) {
    const char *changed =
        file->store.read ? changed_for_the_game(file) : watch_list_changed(&file->on_disk);
    if (changed || !file->sought.folder) return changed;
    int count = count_sought(file);
    return count >= 0 && count != file->sought.count ? file->watched.items[0].path : NULL;
}
