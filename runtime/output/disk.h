/* Every call to the operating system that writes a file. Nothing here allocates.
 * An int that is given is 0, an `errno`, or one of the faults below. */
#ifndef SKULK_OUTPUT_DISK_H
#define SKULK_OUTPUT_DISK_H

#include "skulk/tools.h"

enum { DISK_READ_ONLY = -1, DISK_LOCKED = -2, DISK_NO_READER = -3, DISK_DELETED = -4 };

/* Opens what is at the path, unchanged, and locks a file against other writers but not readers.
 * ENOENT if there is nothing. */
int disk_open(skulk_output *file);
bool disk_is_at(const skulk_output *file, const char *path);

/* Gives an open file these contents, or makes one if it is not open; whole or not at all. What was
 * there keeps its permissions, its owner and its links. The file is then open and locked. */
int disk_replace(skulk_output *file, const void *bytes, size_t size);

/* A failure leaves a file as long as it was. */
int disk_append(skulk_output *file, const void *bytes, size_t size);
int disk_cut(skulk_output *file, int64_t size);
int disk_close(skulk_output *file);

#endif
