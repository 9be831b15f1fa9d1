/* Writing a file so that nothing is lost. Nothing here allocates. An int that is given is 0, or a
 * fault of base/os.h. */
#ifndef SKULK_OUTPUT_DISK_H
#define SKULK_OUTPUT_DISK_H

#include "base/os.h"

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
