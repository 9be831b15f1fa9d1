/* The versions of a level that is being edited, and the files that they come from and go to. */
#include "api/draft.h"

#include "base/file.h"
#include "base/lua_text.h"
#include "level/level_text.h"

#include <string.h>

enum { MOST_UNDO_BYTES = 256 << 20 };

draft_version version_copy(const draft_version *version) {
    draft_version copy = {{.memory = version->text.memory}, version->path, version->imported};
    write_raw(&copy.text, version->text.bytes, version->text.size);
    write_terminator(&copy.text);
    return copy;
}

bool versions_differ(const draft_version *a, const draft_version *b) {
    return a->path != b->path || a->text.size != b->text.size ||
           memcmp(a->text.bytes, b->text.bytes, a->text.size) != 0;
}

void draft_note(draft *d, draft_version before) {
    ARRAY_EACH (draft_version, each, &d->undone)
        writer_free(&each->text);
    d->undone.count = 0;
    while (d->done.count > 0 && (size_t)d->done.count * before.text.size > MOST_UNDO_BYTES) {
        writer_free(&d->done.items[0].text);
        array_remove(&d->done, 0);
    }
    array_push(d->pool.memory, &d->done, before);
}

static watched_file *seen_as(draft *d, name path) {
    ARRAY_EACH (watched_file, each, &d->seen)
        if (each->path == path) return each;
    array_push(d->pool.memory, &d->seen, (watched_file){path, 0});
    return &d->seen.items[d->seen.count - 1];
}

bool draft_read(skulk_world *handle, draft_version *out) {
    arena *pool = &handle->scratch;
    *out = (draft_version){{.memory = &handle->memory},
                           handle->level_path,
                           .imported = !path_ends_with(handle->level_path, ".lua")};
    uint64_t stamp = file_stamp(out->path);
    const value *tree = api_read_level(handle, pool, NULL, &handle->error);
    level plan;
    if (!tree || !sim_read_level(handle->sim, tree, &plan, &handle->error)) return false;
    entities_free(&plan.entities, &handle->memory);
    size_t size = 0;
    const char *text =
        out->imported ? "" : file_read(pool, out->path, LARGEST_SAVE, &size, &handle->error);
    if (!text) return false;
    write_raw(&out->text, text, size);
    if (out->imported) level_text_write(pool, tree, &out->text);
    write_terminator(&out->text);
    seen_as(handle->draft, out->path)->stamp = stamp;
    return true;
}

/* yard.tmx gives yard.lua; that, if it is taken, gives yard-2.lua. */
void draft_move_aside(skulk_world *handle) {
    draft_version *now = &handle->draft->now;
    const char *path = handle->level.watched.items[0].path, *dot = strrchr(path, '.');
    int stem = (int)(dot ? dot - path : (ptrdiff_t)strlen(path));
    char fresh[SKULK_PATH_ROOM];
    handle->bytes.size = 0;
    write_format(&handle->bytes, "%.*s.lua", stem, path);
    skulk_path_unused((const char *)handle->bytes.bytes, fresh, sizeof fresh);
    now->path = names_intern(&handle->sim->names, fresh);
    now->imported = false;
}

bool draft_save(skulk_world *handle) {
    draft *d = handle->draft;
    uint64_t stamp = file_stamp(d->now.path);
    if (d->now.imported || (stamp && stamp != seen_as(d, d->now.path)->stamp))
        draft_move_aside(handle);
    skulk_target target = {d->now.path, .stamp = seen_as(d, d->now.path)->stamp};
    if (!skulk_output_write(target, d->now.text.bytes, d->now.text.size, &handle->error))
        return false;
    seen_as(d, d->now.path)->stamp = file_stamp(d->now.path);
    writer_free(&d->on_disk.text);
    d->on_disk = version_copy(&d->now);
    handle->level_path = d->now.path;
    return api_read_level(handle, &handle->scratch, (const char *)d->now.text.bytes,
                          &handle->error);
}
