/* One reading of a level's files: all that an importer is given, and all that it gives back.
 * libskulk-import is built apart from libskulk, so it reaches the runtime only through this. */
#ifndef SKULK_LEVEL_READING_H
#define SKULK_LEVEL_READING_H

#include "base/array.h"
#include "base/value.h"
#include "skulk/tools.h"

typedef struct level_reading level_reading;
struct level_reading {
    arena *pool; /* for the tree, and for all that outlasts the importer's call */
    problem *problem;
    const char *path;     /* the level's file */
    const char *part;     /* the NAME of "FILE.ldtk:NAME", or NULL */
    const value *modules; /* the scripts' definitions: see world/system.h */

    /* Every file that these three are asked about is watched for changes from then on. `read`
     * gives its bytes with a zero after them, and `run` the plain data that a Lua file returns; or
     * NULL, with a problem. */
    bool (*exists)(level_reading *self, const char *path);
    const char *(*read)(level_reading *self, const char *path, size_t *size);
    const value *(*run)(level_reading *self, const char *path);

    /* As store_find(). The first folder that it is asked about is watched for more such files. */
    const char *(*find)(level_reading *self, const char *folder, const char *ending, int index);

    /* The importer fills these in. The arrays grow in the pool's memory. */
    int width, height; /* in tiles, as the file's header says */
    ARRAY(skulk_finding) findings;
    ARRAY(const char *) warnings; /* each a whole "file:line: ..." */
};

struct skulk_importer {
    const char *release;
    bool (*takes)(const char *path); /* goes by the ending */

    /* The tree of a native level, whose values know their file and line; or NULL, with a problem.
     */
    const value *(*import)(level_reading *from);
};

#endif
