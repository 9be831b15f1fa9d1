/* A level's files: reading them, and noticing when they change. */
#ifndef SKULK_LEVEL_LEVEL_FILE_H
#define SKULK_LEVEL_LEVEL_FILE_H

#include "base/store.h"
#include "base/watch.h"
#include "level/reading.h"

typedef struct watched_file {
    const char *path;
    uint64_t stamp; /* of one that the game reads, or that a draft has seen */
} watched_file;

/* Ready to use once `kept.memory` is set. */
typedef struct level_file {
    level_reading reading; /* the latest; first, so that its callbacks can find the rest */
    store store;
    const skulk_importer *importer;
    bool imported, given_as_text;
    ARRAY(watched_file) watched;
    watch_list on_disk; /* the same, unless the game reads them */
    struct {
        const char *folder, *ending;
        int count;
    } sought;   /* the files of a kind that were looked for, if `folder` is not NULL */
    arena kept; /* for what the latest reading left: paths, findings and warnings */
} level_file;

/* Reads a level, of a kind that its ending says, into a native tree in `from.pool`; or gives NULL,
 * with a problem. With `text`, that is read as a native level in place of the file. */
const value *level_file_read(level_file *file, level_reading from, const char *text);

/* A file that the latest reading used and that has changed since; or NULL. */
const char *level_file_changed(level_file *file);

/* Fails, with a problem, if the file that a level's path names is not there to be read. */
bool level_file_is_there(const level_file *file, arena *pool, const char *path, problem *out);

/* The plain data that a Lua text returns; or NULL, with a problem. */
const value *level_text_run(arena *pool, const char *path, const char *text, size_t size,
                            problem *out);

#endif
