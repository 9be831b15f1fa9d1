/* The one way to write a file: what may be replaced, and what a failure says. */
#include "base/file.h"
#include "output/disk.h"

#include <errno.h>

static bool succeeded(const skulk_output *file, int fault, problem *out) {
    return !fault ||
           problem_set(out, file->path, 0, "cannot be written: %s", file_fault_text(fault));
}

static bool abandon(skulk_output *file) {
    disk_close(file);
    return false;
}

static bool refuse_kind(const char *path, const char *kind, problem *out) {
    return problem_set(out, path, 0, "is not %s, and is never overwritten. Name another file.",
                       kind);
}

/* mktemp and a shell's `>` leave an empty file to be filled, but an empty script is somebody's. */
static bool is_blank(const skulk_output *file) {
    return file->open && file->size == 0 && !path_ends_with(file->path, ".lua");
}

static bool may_replace(const skulk_output *file, const skulk_target *target, problem *out) {
    if (file_kind_of(file->path) != SKULK_PATH_FILE) return true;
    if (target->signature)
        return is_blank(file) || file_starts_with(file->path, target->signature) ||
               refuse_kind(file->path, target->kind, out);
    return file_stamp(file->path) == target->stamp ||
           problem_set(out, file->path, 0, "has just been written by something else, and is kept");
}

bool skulk_output_begin(skulk_output *file, skulk_target target, const void *bytes, size_t size,
                        skulk_error *error) {
    *file = (skulk_output){.path = target.path};
    int fault = disk_open(file);
    if (fault && fault != ENOENT) return succeeded(file, fault, error);
    return (may_replace(file, &target, error) &&
            succeeded(file, disk_replace(file, bytes, size), error)) ||
           abandon(file);
}

bool skulk_output_write(skulk_target target, const void *bytes, size_t size, skulk_error *error) {
    skulk_output file;
    return skulk_output_begin(&file, target, bytes, size, error) &&
           skulk_output_close(&file, error);
}

bool skulk_output_resume(skulk_output *file, const char *path, const char *kind,
                         skulk_error *error) {
    *file = (skulk_output){.path = path};
    int fault = disk_open(file);
    if (fault == ENOENT) return succeeded(file, disk_replace(file, "", 0), error);
    if (!succeeded(file, fault, error)) return false;
    return file->stream || file->size > 0 || is_blank(file) || refuse_kind(path, kind, error) ||
           abandon(file);
}

bool skulk_output_append(skulk_output *file, const void *bytes, size_t size, skulk_error *error) {
    return succeeded(file, disk_append(file, bytes, size), error);
}

bool skulk_output_cut(skulk_output *file, int64_t size, skulk_error *error) {
    return succeeded(file, disk_cut(file, size), error);
}

bool skulk_output_close(skulk_output *file, skulk_error *error) {
    int fault = disk_close(file);
    return error ? succeeded(file, fault, error) : !fault;
}
