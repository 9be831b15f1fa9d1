#define _GNU_SOURCE /* for locks that belong to a descriptor, and a rename that replaces nothing   \
                     */
#include "output/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

enum { MOST_LINKS = 40, READER_WAIT_MILLISECONDS = 2000, CANNOT_STAND_IN = INT_MIN };

/* A program that was started without its standard output must not print into this file. */
static int open_apart(const char *path, int flags, mode_t mode) {
    int descriptor = open(path, flags | O_CLOEXEC | O_NOCTTY, mode);
    if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

/* The byte is one that no file reaches, since a shared folder may keep readers off what is locked.
 * A file system that has no locks is written all the same. */
static bool lock(int descriptor) {
    struct flock byte = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = (off_t)1 << 62, .l_len = 1};
    return fcntl(descriptor, F_OFD_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES);
}

/* At an offset of -1, to a stream. A broken pipe or a limit on size is a fault, not a signal. */
static int write_at(int descriptor, int64_t offset, const char *bytes, size_t size) {
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    int fault = 0;
    for (size_t done = 0; done < size && !fault;) {
        ssize_t written = offset < 0
                              ? write(descriptor, bytes + done, size - done)
                              : pwrite(descriptor, bytes + done, size - done, offset + (off_t)done);
        if (written > 0) done += (size_t)written;
        if (written == 0) fault = ENOSPC;
        if (written < 0 && errno != EINTR) fault = errno;
    }
    if (fault == EPIPE || fault == EFBIG) sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return fault;
}

/* ---- Opening ---- */

/* A pipe's reader may be starting at the same moment, but one that never comes must not hang us. */
static int open_stream(skulk_output *file, bool pipe) {
    for (int waited = 0; (file->descriptor = open_apart(file->path, O_WRONLY | O_NONBLOCK, 0)) < 0;
         waited += 10) {
        if (!pipe || errno != ENXIO) return errno;
        if (waited >= READER_WAIT_MILLISECONDS) return DISK_NO_READER;
        nanosleep(&(struct timespec){.tv_nsec = 10 * 1000 * 1000}, NULL);
    }
    fcntl(file->descriptor, F_SETFL, 0);
    file->open = file->stream = true;
    return 0;
}

bool disk_is_at(const skulk_output *file, const char *path) {
    struct stat held, named;
    return file->open && fstat(file->descriptor, &held) == 0 && stat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

int disk_open(skulk_output *file) {
    struct stat named;
    if (stat(file->path, &named) != 0) return errno;
    if (S_ISFIFO(named.st_mode) || S_ISCHR(named.st_mode))
        return open_stream(file, S_ISFIFO(named.st_mode));
    if (!S_ISREG(named.st_mode)) return S_ISDIR(named.st_mode) ? EISDIR : ENOTSUP;
    if (!(named.st_mode & 0222)) return DISK_READ_ONLY; /* which root would not be told */
    if ((file->descriptor = open_apart(file->path, O_WRONLY, 0)) < 0) return errno;
    file->open = true;
    /* Whoever had the lock a moment ago may have put another file under the name. */
    if (!lock(file->descriptor) || !disk_is_at(file, file->path) ||
        fstat(file->descriptor, &named) != 0)
        return disk_close(file), DISK_LOCKED;
    file->named = named.st_nlink > 0;
    file->size = named.st_size;
    return 0;
}

/* ---- Replacing ---- */

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Unlike realpath(), this also follows a link to a file that is yet to be made. */
static int follow_links(const char *path, char real[PATH_MAX]) {
    if (snprintf(real, PATH_MAX, "%s", path) >= PATH_MAX) return ENAMETOOLONG;
    for (int i = 0; i < MOST_LINKS; i++) {
        char next[PATH_MAX];
        ssize_t size = readlink(real, next, sizeof next);
        if (size <= 0) return 0;
        size_t kept = next[0] == '/' ? 0 : folder_length(real);
        if (kept + (size_t)size >= PATH_MAX) return ENAMETOOLONG;
        memcpy(real + kept, next, (size_t)size);
        real[kept + (size_t)size] = '\0';
    }
    return ELOOP;
}

static int open_draft(const char *real, mode_t mode, char *draft, size_t room) {
    for (int number = 1;; number++) {
        snprintf(draft, room, "%.*s.skulk-%ld-%d.part", (int)folder_length(real), real,
                 (long)getpid(), number);
        int descriptor = open_apart(draft, O_WRONLY | O_CREAT | O_EXCL, mode);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
}

/* Gives a draft the owner and the permissions of a file. False if it would still differ from that
 * in more than its contents. */
static bool impersonate(int draft, int original) {
    struct stat was;
    return fstat(original, &was) == 0 && was.st_nlink == 1 &&
           fgetxattr(original, "system.posix_acl_access", NULL, 0) <= 0 &&
           fchown(draft, was.st_uid, was.st_gid) == 0 && fchmod(draft, was.st_mode & 07777) == 0;
}

static int put_in_place(const char *draft, const char *real, bool replacing) {
    if (replacing) return rename(draft, real) == 0 ? 0 : CANNOT_STAND_IN;
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, real, RENAME_NOREPLACE) == 0) return 0;
    /* Shared folders may lack that call. */
    if (access(real, F_OK) == 0) return DISK_LOCKED;
    return rename(draft, real) == 0 ? 0 : errno;
}

/* Writes another file and renames it, so that not even a crash leaves half of one. */
static int replace_by_draft(skulk_output *file, const void *bytes, size_t size) {
    char real[PATH_MAX], draft[PATH_MAX + 64];
    int fault = follow_links(file->path, real);
    if (fault) return fault;
    int descriptor = open_draft(real, file->open ? 0600 : 0666, draft, sizeof draft);
    if (descriptor < 0) return file->open ? CANNOT_STAND_IN : errno;
    lock(descriptor);
    if (file->open && !impersonate(descriptor, file->descriptor)) fault = CANNOT_STAND_IN;
    if (!fault) fault = write_at(descriptor, 0, bytes, size);
    if (!fault && fsync(descriptor) != 0) fault = errno;
    if (!fault) fault = put_in_place(draft, real, file->open);
    if (fault) {
        close(descriptor);
        unlink(draft);
        return fault;
    }
    if (file->open) close(file->descriptor);
    file->descriptor = descriptor;
    file->open = file->named = true;
    return 0;
}

/* The end goes first, so that a lack of room shows before any of the old contents have gone. */
static int overwrite(skulk_output *file, const char *bytes, size_t size) {
    size_t front = (int64_t)size > file->size ? (size_t)file->size : size - (size > 0);
    int fault = write_at(file->descriptor, (int64_t)front, bytes + front, size - front);
    if (fault) return disk_cut(file, file->size), fault;
    fault = write_at(file->descriptor, 0, bytes, front);
    if (!fault) fault = disk_cut(file, (int64_t)size);
    return fault || fsync(file->descriptor) == 0 ? fault : errno;
}

int disk_replace(skulk_output *file, const void *bytes, size_t size) {
    if (file->stream) return disk_append(file, bytes, size);
    sigset_t all, before; /* Ctrl-C waits until there is nothing half made */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    /* An empty file has nothing to lose, and whoever made it may be holding it open. */
    int fault =
        file->open && file->size == 0 ? CANNOT_STAND_IN : replace_by_draft(file, bytes, size);
    if (fault == CANNOT_STAND_IN) fault = overwrite(file, bytes, size);
    if (!fault) file->size = (int64_t)size;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return fault;
}

/* ---- Going on ---- */

int disk_cut(skulk_output *file, int64_t size) {
    if (file->stream) return 0;
    if (ftruncate(file->descriptor, size) != 0) return errno;
    file->size = size;
    return 0;
}

int disk_append(skulk_output *file, const void *bytes, size_t size) {
    int fault = write_at(file->descriptor, file->stream ? -1 : file->size, bytes, size);
    if (fault) return disk_cut(file, file->size), fault;
    file->size += (int64_t)size;
    return 0;
}

int disk_close(skulk_output *file) {
    struct stat held;
    if (!file->open) return 0;
    file->open = false;
    bool deleted = file->named && fstat(file->descriptor, &held) == 0 && held.st_nlink == 0;
    if (close(file->descriptor) != 0 && errno != EINTR) return errno;
    return deleted ? DISK_DELETED : 0;
}
