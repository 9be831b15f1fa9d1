/* Reading files, and listing folders. Nothing is allocated while one is open, so a
 * refused allocation cannot leak a descriptor. */
#ifndef SKULK_BASE_FILE_H
#define SKULK_BASE_FILE_H

#include "base/arena.h"
#include "base/os.h"
#include "base/problem.h"

/* The words for a fault of base/os.h. */
const char *file_fault_text(int fault);

skulk_path_kind file_kind_of(const char *path);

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

/* What follows the last of its folders. */
const char *path_leaf(const char *path);
bool path_is_absolute(const char *path);

/* Ignores letter case. */
bool path_ends_with(const char *path, const char *ending);

#endif
