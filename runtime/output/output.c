/* The one way to write a file: what may be replaced, and what a failure says. */
#include "base/file.h"
#include "output/disk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool succeeded(const skulk_output *file, int fault, problem *out) {
    char cause[128] = "";
    const char *why = cause;
    switch (fault) {
    case 0: return true;
    case DISK_READ_ONLY: why = "it is read-only"; break;
    case DISK_LOCKED: why = "something else is writing it"; break;
    case DISK_NO_READER: why = "it is a pipe that nothing is reading"; break;
    case DISK_DELETED: why = "it was deleted or replaced while it was open"; break;
    case EISDIR: why = "it is a folder"; break;
    default: strerror_r(fault, cause, sizeof cause); break;
    }
    return problem_set(out, file->path, 0, "cannot be written: %s", why);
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
    if (file_kind_of(file->path) != FILE_REGULAR) return true;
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

bool skulk_path_is_taken(const char *path) {
    return file_name_is_taken(path);
}

bool skulk_path_is_stream(const char *path) {
    return file_kind_of(path) == FILE_STREAM;
}

void skulk_path_unused(const char *like, char *path, size_t size) {
    const char *slash = strrchr(like, '/'), *dot = strrchr(slash ? slash : like, '.');
    if (!dot) dot = like + strlen(like);
    int length = snprintf(path, size, "%s", like);
    for (int number = 2; (size_t)length < size && file_name_is_taken(path); number++)
        length = snprintf(path, size, "%.*s-%d%s", (int)(dot - like), like, number, dot);
    if ((size_t)length >= size) path[0] = '\0'; /* a path that was cut short is another file's */
}
