/* Writing files, and asking about paths and the time. */
#ifndef SKULK_TOOLS_FILES_H
#define SKULK_TOOLS_FILES_H

#include "skulk/skulk.h"

/* ---- Writing files ----
 *
 * Every file is written through these. A write is whole or does nothing. It keeps the permissions,
 * the owner and the links of what it replaces, and refuses a file that is read-only or has another
 * writer. Readers are never kept out. A pipe or a device is just written to. */

/* A file to write, and what may be replaced to do so. With only a path, nothing may. */
typedef struct skulk_target {
    const char *path;
    const char *kind, *signature; /* such as "a save": a file that begins so, or an empty one */
    uint64_t stamp; /* or, within the library: the file that had this stamp when it was read */
} skulk_target;

/* A file that is being written. All zero is closed. Its path must last as long as it does. */
typedef struct skulk_output {
    const char *path;
    bool open, stream;
    bool named; /* some folder listed it when it was opened */
    int descriptor;
    int64_t size;
} skulk_output;

SKULK_API bool skulk_output_write(skulk_target target, const void *bytes, size_t size,
                                  skulk_error *error);

/* The same, but it stays open to be added to. */
SKULK_API bool skulk_output_begin(skulk_output *file, skulk_target target, const void *bytes,
                                  size_t size, skulk_error *error);

/* Opens a file as it is, or makes it. The caller checks that what it holds is of the kind. */
SKULK_API bool skulk_output_resume(skulk_output *file, const char *path, const char *kind,
                                   skulk_error *error);

SKULK_API bool skulk_output_append(skulk_output *file, const void *bytes, size_t size,
                                   skulk_error *error);
SKULK_API bool skulk_output_cut(skulk_output *file, int64_t size, skulk_error *error);

/* Fails if what was written has been lost. `error` may be NULL. */
SKULK_API bool skulk_output_close(skulk_output *file, skulk_error *error);

/* ---- Paths, and the clock ---- */

enum { SKULK_PATH_ROOM = 4096 }; /* with its zero */

/* A pipe or a device is a stream. */
typedef enum skulk_path_kind {
    SKULK_PATH_NONE,
    SKULK_PATH_FILE,
    SKULK_PATH_FOLDER,
    SKULK_PATH_STREAM
} skulk_path_kind;

/* A dangling link is of no kind, but its name is taken. */
SKULK_API skulk_path_kind skulk_path_kind_of(const char *path);
SKULK_API bool skulk_path_is_taken(const char *path);
SKULK_API bool skulk_path_is_same(const char *one, const char *other);

/* What follows the last of its folders. */
SKULK_API const char *skulk_path_leaf(const char *path);

/* Visits the names in a folder, in no order. Gives NULL, or else why it cannot. */
SKULK_API const char *skulk_path_list(const char *folder,
                                      void (*visit)(void *user, const char *leaf), void *user);

/* Since some moment in the past. It never goes back. */
SKULK_API double skulk_clock_seconds(void);

/* The first of test.rec, test-2.rec and so on that is not taken; "" if it does not fit. */
SKULK_API void skulk_path_unused(const char *like, char *path, size_t size);

#endif
