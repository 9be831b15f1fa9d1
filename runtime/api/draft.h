/* A level that is being edited: its text, the versions before and after it, and its file. */
#ifndef SKULK_API_DRAFT_H
#define SKULK_API_DRAFT_H

#include "api/api.h"
#include "level/revision.h"

typedef struct draft_version {
    writer text; /* with a zero after it */
    name path;
    bool imported; /* so the text is not the file's, and must never be written there */
} draft_version;

typedef ARRAY(draft_version) draft_versions;

struct draft {
    draft_version now, on_disk;
    bool unsaved; /* those two differ, which is slow to find out on a large map */
    draft_versions undone, done;
    bool gesture_noted;       /* the version from before this gesture is in `done` */
    ARRAY(watched_file) seen; /* the files that it has read or written, as they were then */
    int revision;

    /* These follow from the text, though painting leaves them behind for a while. */
    arena pool;
    const value *tree;
    piece_list pieces;
    skulk_piece_id newest;
    problem remark;
    const char *characters;
    bool unsettled;
    bool stroke_noted; /* the last of `done` is from before that painting */
};

draft_version version_copy(const draft_version *version);
bool versions_differ(const draft_version *a, const draft_version *b);

/* Makes `before` the version that undoing goes back to, and takes it over. */
void draft_note(draft *d, draft_version before);

/* Reads the level's file into a version. */
bool draft_read(skulk_world *handle, draft_version *out);

/* Points the draft at a file beside its own that does not exist. */
void draft_move_aside(skulk_world *handle);
bool draft_save(skulk_world *handle);

#endif
