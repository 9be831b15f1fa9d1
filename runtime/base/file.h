/* Reading and writing files, and listing folders. Nothing is allocated while one is open, so a
 * refused allocation cannot leak a descriptor. */
#ifndef SKULK_BASE_FILE_H
#define SKULK_BASE_FILE_H

#include "base/arena.h"
#include "base/problem.h"

typedef enum file_kind { FILE_NONE, FILE_REGULAR, FILE_FOLDER } file_kind;

/* Follows links. A dangling link, a pipe or a device is FILE_NONE. */
file_kind file_kind_of(const char *path);

/* The whole file with a zero after it; or NULL, with a problem. */
const char *file_read(arena *pool, const char *path, size_t limit, size_t *size, problem *out);

bool file_is_same(const char *one, const char *other);

/* A number that changes when a file does; 0 if there is none. It is a small file's content that
 * counts, and only a large one's size and time. */
uint64_t file_stamp(const char *path);

/* Whether a file can be read, and begins with this text. */
bool file_starts_with(const char *path, const char *text);

/* Writes a file under a temporary name and renames it, so that a failure leaves any earlier one
 * whole. With `kept`, the file stays open there for file_append(), and the caller closes it. */
bool file_replace(const char *path, const void *contents, size_t size, int *kept, problem *out);
bool file_append(int descriptor, const char *path, const void *contents, size_t size, problem *out);

/* The names in a folder, each ending in a zero, and then an empty one; or NULL, with a problem.
 * Names that begin with a dot are left out. */
const char *folder_list(arena *pool, const char *path, problem *out);

/* "folder/leaf", or just the leaf if the folder is empty. */
const char *path_join(arena *pool, const char *folder, const char *leaf);

/* Ignores letter case. */
bool path_ends_with(const char *path, const char *ending);

#endif
