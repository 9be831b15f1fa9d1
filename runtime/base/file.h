/* Reading files, and listing folders. Nothing is allocated while one is open, so a
 * refused allocation cannot leak a descriptor. */
#ifndef SKULK_BASE_FILE_H
#define SKULK_BASE_FILE_H

#include "base/arena.h"
#include "base/problem.h"

typedef enum file_kind { FILE_NONE, FILE_REGULAR, FILE_FOLDER, FILE_STREAM } file_kind;

/* Follows links. A pipe or a device is FILE_STREAM, and a dangling link is FILE_NONE. */
file_kind file_kind_of(const char *path);

/* By anything, a dangling link included. */
bool file_name_is_taken(const char *path);

/* The whole file with a zero after it; or NULL, with a problem. */
const char *file_read(arena *pool, const char *path, size_t limit, size_t *size, problem *out);

bool file_is_same(const char *one, const char *other);

/* A number that changes when a file does; 0 if there is none. It is a small file's content that
 * counts, and only a large one's size and time. */
uint64_t file_stamp(const char *path);

/* Whether a file can be read, and begins with this text. */
bool file_starts_with(const char *path, const char *text);

/* The names in a folder, each ending in a zero, and then an empty one; or NULL, with a problem.
 * Names that begin with a dot are left out. */
const char *folder_list(arena *pool, const char *path, problem *out);

/* "folder/leaf", or just the leaf if the folder is empty. */
const char *path_join(arena *pool, const char *folder, const char *leaf);

/* Ignores letter case. */
bool path_ends_with(const char *path, const char *ending);

#endif
