/* A world's history: its markers, its branches, and the files that are written from it. */
#ifndef SKULK_TOOLS_TIMELINE_H
#define SKULK_TOOLS_TIMELINE_H

#include "skulk/skulk.h"

typedef struct skulk_timeline {
    int first, now, last;
    int simulated;        /* how far the latest branch has got */
    int departed;         /* the first tick at which it differed from the old run, or 0... */
    const char *departer; /* ...and somebody who did; may be NULL */
    int strayed;          /* the first tick at which the past did not come out as recorded, or 0 */
    int marker_edits;     /* changes whenever the markers do, other than by growing at the end */
    bool cut_short;       /* the recording that was opened ended in the middle of a chunk */
    const char *lacking;  /* why it can only be watched; or NULL */
    const char *recording_failure; /* why a recording has stopped by itself; or NULL */
} skulk_timeline;

/* False if the world keeps no history. */
SKULK_API bool skulk_world_timeline(const skulk_world *world, skulk_timeline *timeline);

/* As skulk_world_seek(), but it stops on the way after so many seconds of work, having gone on by
 * at least a tick. Call it again until the world is at that tick. */
SKULK_API skulk_status skulk_world_seek_awhile(skulk_world *world, int tick, double seconds);

/* The bytes that the history takes. It adds up every part, so it is not for each tick. */
SKULK_API size_t skulk_world_history_size(const skulk_world *world);

/* The common kinds come first. */
typedef enum skulk_marker_kind {
    SKULK_MARK_SKILL,
    SKULK_MARK_SPOTTED,
    SKULK_MARK_SHOT,
    SKULK_MARK_DIED,
    SKULK_MARK_FAULT,
    SKULK_MARK_GLITCH,
    SKULK_MARK_RELOAD,
    SKULK_MARK_NOTE,
    SKULK_MARK_DEPARTURE
} skulk_marker_kind;

typedef struct skulk_marker {
    int tick;
    skulk_marker_kind kind;
    const char *agent, *detail; /* each may be NULL */
} skulk_marker;

/* In order of tick. They last until the world next changes. */
SKULK_API const skulk_marker *skulk_world_markers(const skulk_world *world, int *count);

typedef struct skulk_ghost {
    const char *name, *skill; /* the second may be NULL */
    double x, y, facing;
    bool alive, crouching;
} skulk_ghost;

/* Everybody as the old run had them now, once this one has departed from it; or, in a recording
 * that can only be watched, as they were recorded. They last until the next call. */
SKULK_API skulk_status skulk_world_ghosts(skulk_world *world, const skulk_ghost **ghosts,
                                          int *count);

/* Has a recording run on under the scripts of the folders, instead of its own. */
SKULK_API skulk_status skulk_world_use_folders(skulk_world *world);

/* Leaves a note of up to 200 bytes at this tick. */
SKULK_API skulk_status skulk_world_note(skulk_world *world, const char *text);

/* As skulk_world_record(), for a name that the user did not choose: it replaces nothing. */
SKULK_API skulk_status skulk_world_record_new(skulk_world *world, const char *path);

/* Writes the history so far as a new recording, and closes that. */
SKULK_API skulk_status skulk_world_write_recording(skulk_world *world, const char *path);

/* Writes `stem`.save, and `stem`_spec.lua: a busted scenario that goes on from it with the next few
 * seconds' commands, and looks at an agent. Both must be new. */
SKULK_API skulk_status skulk_world_write_scenario(skulk_world *world, const char *stem,
                                                  skulk_agent agent);

/* Puts the params that have been tuned for archetypes into the text of tuning.lua in the last
 * script folder. `kept` counts those left out because they were edited there after being tuned.
 * `path` lasts until the next call. */
SKULK_API skulk_status skulk_world_write_tuning(skulk_world *world, const char **path, int *kept);

#endif
