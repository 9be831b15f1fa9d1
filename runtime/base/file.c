#include "base/file.h"

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *cannot_read(const char *path, problem *out) {
    char cause[128] = "";
    strerror_r(errno, cause, sizeof cause);
    problem_set(out, path, 0, "cannot be read: %s", cause);
    return NULL;
}

file_kind file_kind_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return FILE_NONE;
    if (S_ISDIR(status.st_mode)) return FILE_FOLDER;
    if (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)) return FILE_STREAM;
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_NONE;
}

bool file_name_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

const char *file_read(arena *pool, const char *path, size_t limit, size_t *size, problem *out) {
    struct stat status;
    if (stat(path, &status) != 0) return cannot_read(path, out);
    if (!S_ISREG(status.st_mode)) {
        problem_set(out, path, 0, "is not a file");
        return NULL;
    }
    if ((uint64_t)status.st_size > limit) {
        problem_set(out, path, 0, "is larger than the limit of %zu MB", limit >> 20);
        return NULL;
    }
    char *text = arena_alloc(pool, (size_t)status.st_size + 1);
    FILE *file = fopen(path, "rb");
    if (!file) return cannot_read(path, out);
    *size = fread(text, 1, (size_t)status.st_size, file);
    const char *result = ferror(file) ? cannot_read(path, out) : text;
    fclose(file);
    return result;
}

bool file_is_same(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

uint64_t file_stamp(const char *path) {
    enum { SMALL = 64 << 10 };
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return 0;
    FILE *file = status.st_size <= SMALL ? fopen(path, "rb") : NULL;
    uint64_t stamp = HASH_START;
    if (!file) {
        stamp = hash_bytes(stamp, &status.st_size, sizeof status.st_size);
        stamp = hash_bytes(stamp, &status.st_ino, sizeof status.st_ino);
        return hash_bytes(stamp, &status.st_ctim, sizeof status.st_ctim);
    }
    char piece[4096] = "";
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        stamp = hash_bytes(stamp, piece, size);
    fclose(file);
    return stamp;
}

bool file_starts_with(const char *path, const char *text) {
    FILE *file = file_kind_of(path) == FILE_REGULAR ? fopen(path, "rb") : NULL;
    if (!file) return false;
    while (*text && fgetc(file) == (unsigned char)*text)
        text++;
    fclose(file);
    return !*text;
}

/* Copies as many names as fit, and returns the room that all of them need; 0 on failure. */
static size_t copy_names(const char *path, char *list, size_t room) {
    DIR *folder = opendir(path);
    if (!folder) return 0;
    size_t used = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') continue;
        size_t size = strlen(entry->d_name) + 1;
        if (used + size < room) memcpy(list + used, entry->d_name, size);
        used += size;
    }
    closedir(folder);
    return used + 1;
}

const char *folder_list(arena *pool, const char *path, problem *out) {
    for (size_t room = 1024;;) {
        char *list = arena_alloc(pool, room);
        size_t needed = copy_names(path, list, room);
        if (needed == 0) return cannot_read(path, out);
        if (needed <= room) return list;
        room = needed * 2;
    }
}

const char *path_join(arena *pool, const char *folder, const char *leaf) {
    size_t size = strlen(folder) + strlen(leaf) + 2;
    char *path = arena_alloc(pool, size);
    snprintf(path, size, "%s%s%s", folder, folder[0] ? "/" : "", leaf);
    return path;
}

bool path_ends_with(const char *path, const char *ending) {
    size_t size = strlen(path), ending_size = strlen(ending);
    return size >= ending_size && strcasecmp(path + size - ending_size, ending) == 0;
}
