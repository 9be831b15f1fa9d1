/* All that the library asks of the operating system. Paths are UTF-8. An int that is given is 0, an
 * `errno`, or one of the faults below. With SKULK_NO_DISK, all that concerns files fails. */
#ifndef SKULK_BASE_OS_H
#define SKULK_BASE_OS_H

#include "skulk/tools/files.h"

#ifdef _WIN32
#define OS_SEPARATORS "/\\:"
#define OS_REPLACES_OPEN_FILES 0
#define OS_TIME_STEPS 10000000 /* in a second */
#else
#define OS_SEPARATORS "/"
#define OS_REPLACES_OPEN_FILES 1
#define OS_TIME_STEPS 1000000000
#endif

enum { OS_READ_ONLY = -1, OS_LOCKED = -2, OS_NO_READER = -3, OS_DELETED = -4, OS_NO_DISK = -5 };

/* ---- Names ---- */

typedef struct os_facts {
    skulk_path_kind kind;
    bool read_only;
    int names; /* how many folders list it */
    int64_t size;
    uint64_t device, number; /* which file it is */
    uint64_t written;        /* a time, which a program can set... */
    uint64_t changed;        /* ...and one that moves on even then, if the file system keeps it */
} os_facts;

/* Follows links. */
int os_look(const char *path, os_facts *out);

/* By anything, a dangling link included. */
bool os_name_is_taken(const char *path);

/* In no order, and without "." and "..". */
int os_list(const char *folder, void (*visit)(void *user, const char *leaf), void *user);

/* Absolute, with no links, and with '/' between its parts. */
int os_real_path(const char *path, char real[SKULK_PATH_ROOM]);

/* Where a link leads, even to a file that is yet to be made. False if it is no link. */
bool os_read_link(const char *path, char target[SKULK_PATH_ROOM]);

/* The real path of the program or library that holds this code. */
bool os_own_file(char path[SKULK_PATH_ROOM]);

/* `from` may be open. Unless `replacing`, it is OS_LOCKED if something is at `to`. */
int os_rename(const char *from, const char *to, bool replacing);
int os_remove(const char *path);

/* ---- Open files ---- */

typedef enum os_mode {
    OS_READ,
    OS_WRITE,
    OS_WRITE_STREAM,
    OS_CREATE, /* EEXIST if there is one */
    OS_CREATE_PRIVATE
} os_mode;

/* Bytes pass unchanged. Others may still read, write and delete the file. */
int os_open(const char *path, os_mode mode, int *file);
int os_look_inside(int file, os_facts *out);
int os_seek(int file, int64_t offset);

/* `done` is less than `size` only at the end of the file. */
int os_read(int file, void *bytes, size_t size, size_t *done);

/* At an offset of -1, to a stream. A broken pipe or a limit on size is a fault, not a signal. */
int os_write(int file, int64_t offset, const void *bytes, size_t size);
int os_cut(int file, int64_t size);
int os_flush(int file);
int os_close(int file);

/* Keeps other writers off until it is closed, but not readers. False if another has the lock. A
 * file system that has no locks is written all the same. */
bool os_lock(int file);

/* Gives a file the owner and the permissions of another. False if those would still differ. */
bool os_impersonate(int file, int original);

/* Where the system allows it, Ctrl-C waits until the work is done. */
int os_uninterrupted(int (*work)(void *user), void *user);

/* ---- Clocks and the locale ---- */

double os_seconds(void);

/* The processor time that this thread has had. */
double os_seconds_worked(void);

typedef struct os_locale {
    void *plain, *hosts;
    int scope;
} os_locale;

/* Gives this thread the "C" locale, since the host's may have a decimal comma. */
os_locale os_enter_plain_locale(void);
void os_leave_plain_locale(os_locale entered);

#endif
