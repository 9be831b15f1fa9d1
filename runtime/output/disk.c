#include "output/disk.h"

#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LINKS = 40, CANNOT_STAND_IN = INT_MIN };

/* ---- Opening ---- */

bool disk_is_at(const skulk_output *file, const char *path) {
    os_facts held, named;
    return file->open && os_look_inside(file->descriptor, &held) == 0 &&
           os_look(path, &named) == 0 && held.device == named.device && held.number == named.number;
}

int disk_open(skulk_output *file) {
    os_facts named;
    int fault = os_look(file->path, &named);
    if (fault) return fault;
    if (named.kind == SKULK_PATH_STREAM) {
        fault = os_open(file->path, OS_WRITE_STREAM, &file->descriptor);
        file->open = file->stream = !fault;
        return fault;
    }
    if (named.kind != SKULK_PATH_FILE) return named.kind == SKULK_PATH_FOLDER ? EISDIR : ENOTSUP;
    if (named.read_only) return OS_READ_ONLY;
    fault = os_open(file->path, OS_WRITE, &file->descriptor);
    if (fault) return fault;
    file->open = true;
    /* Whoever had the lock a moment ago may have put another file under the name. */
    if (!os_lock(file->descriptor) || !disk_is_at(file, file->path) ||
        os_look_inside(file->descriptor, &named) != 0)
        return disk_close(file), OS_LOCKED;
    file->named = named.names > 0;
    file->size = named.size;
    return 0;
}

/* ---- Replacing ---- */

static int follow_links(const char *path, char real[SKULK_PATH_ROOM]) {
    if (snprintf(real, SKULK_PATH_ROOM, "%s", path) >= SKULK_PATH_ROOM) return ENAMETOOLONG;
    for (int i = 0; i < MOST_LINKS; i++) {
        char next[SKULK_PATH_ROOM];
        if (!os_read_link(real, next)) return 0;
        size_t kept = path_is_absolute(next) ? 0 : (size_t)(path_leaf(real) - real);
        if (kept + strlen(next) >= SKULK_PATH_ROOM) return ENAMETOOLONG;
        memcpy(real + kept, next, strlen(next) + 1);
    }
    return ELOOP;
}

/* A file that is written beside the real one, to take its place. */
typedef struct stand_in {
    char real[SKULK_PATH_ROOM], path[SKULK_PATH_ROOM + 32];
    int descriptor;
} stand_in;

static int open_draft(stand_in *draft, os_mode mode) {
    int fault = EEXIST, folder = (int)(path_leaf(draft->real) - draft->real);
    for (int number = 1; fault == EEXIST; number++) {
        snprintf(draft->path, sizeof draft->path, "%.*s.skulk-%d.part", folder, draft->real,
                 number);
        fault = os_open(draft->path, mode, &draft->descriptor);
    }
    return fault;
}

/* False if the draft would differ from the file in more than its contents. */
static bool impersonate(const stand_in *draft, const skulk_output *file) {
    os_facts was;
    return os_look_inside(file->descriptor, &was) == 0 && was.names == 1 &&
           os_impersonate(draft->descriptor, file->descriptor);
}

/* Windows replaces no file that is open. So ours is closed, and opened again if a reader has it. */
static int put_in_place(const stand_in *draft, skulk_output *file) {
    if (!file->open) return os_rename(draft->path, draft->real, false);
    if (!OS_REPLACES_OPEN_FILES) disk_close(file);
    if (os_rename(draft->path, draft->real, true) == 0) return 0;
    int fault = file->open ? 0 : disk_open(file);
    return fault ? fault : CANNOT_STAND_IN;
}

/* Writes another file and renames it, so that not even a crash leaves half of one. */
static int replace_by_draft(skulk_output *file, const void *bytes, size_t size) {
    stand_in draft;
    int fault = follow_links(file->path, draft.real);
    if (fault) return fault;
    fault = open_draft(&draft, file->open ? OS_CREATE_PRIVATE : OS_CREATE);
    if (fault) return file->open ? CANNOT_STAND_IN : fault;
    os_lock(draft.descriptor);
    if (file->open && !impersonate(&draft, file)) fault = CANNOT_STAND_IN;
    if (!fault) fault = os_write(draft.descriptor, 0, bytes, size);
    if (!fault) fault = os_flush(draft.descriptor);
    if (!fault) fault = put_in_place(&draft, file);
    if (fault) {
        os_close(draft.descriptor);
        os_remove(draft.path);
        return fault;
    }
    if (file->open) os_close(file->descriptor);
    file->descriptor = draft.descriptor;
    file->open = file->named = true;
    return 0;
}

/* The end goes first, so that a lack of room shows before any of the old contents have gone. */
static int overwrite(skulk_output *file, const char *bytes, size_t size) {
    size_t front = (int64_t)size > file->size ? (size_t)file->size : size - (size > 0);
    int fault = os_write(file->descriptor, (int64_t)front, bytes + front, size - front);
    if (fault) return disk_cut(file, file->size), fault;
    fault = os_write(file->descriptor, 0, bytes, front);
    if (!fault) fault = disk_cut(file, (int64_t)size);
    return fault ? fault : os_flush(file->descriptor);
}

typedef struct replacement {
    skulk_output *file;
    const void *bytes;
    size_t size;
} replacement;

static int replace(void *user) {
    const replacement *job = user;
    skulk_output *file = job->file;
    /* An empty file has nothing to lose, and whoever made it may be holding it open. */
    int fault = file->open && file->size == 0 ? CANNOT_STAND_IN
                                              : replace_by_draft(file, job->bytes, job->size);
    if (fault == CANNOT_STAND_IN) fault = overwrite(file, job->bytes, job->size);
    if (!fault) file->size = (int64_t)job->size;
    return fault;
}

int disk_replace(skulk_output *file, const void *bytes, size_t size) {
    if (file->stream) return disk_append(file, bytes, size);
    return os_uninterrupted(replace, &(replacement){file, bytes, size});
}

/* ---- Going on ---- */

int disk_cut(skulk_output *file, int64_t size) {
    if (file->stream) return 0;
    int fault = os_cut(file->descriptor, size);
    if (!fault) file->size = size;
    return fault;
}

int disk_append(skulk_output *file, const void *bytes, size_t size) {
    int fault = os_write(file->descriptor, file->stream ? -1 : file->size, bytes, size);
    if (fault) return disk_cut(file, file->size), fault;
    file->size += (int64_t)size;
    return 0;
}

int disk_close(skulk_output *file) {
    os_facts held;
    if (!file->open) return 0;
    file->open = false;
    bool deleted = file->named && os_look_inside(file->descriptor, &held) == 0 && held.names == 0;
    int fault = os_close(file->descriptor);
    return fault || !deleted ? fault : OS_DELETED;
}
