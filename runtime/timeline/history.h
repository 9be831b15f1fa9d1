/* One line of a world's past: enough to simulate any of it again.
 *
 * It is cut into stretches. Each begins with a keyframe, which is the state just after a tick and
 * before the commands that followed it. When the whole outgrows its limit, older keyframes and
 * tracks thin out; commands go only when the oldest stretches must go whole. */
#ifndef SKULK_TIMELINE_HISTORY_H
#define SKULK_TIMELINE_HISTORY_H

#include "base/array.h"
#include "base/delta.h"
#include "base/name_map.h"
#include "base/value.h"
#include "skulk/tools.h"

typedef struct stretch {
    int tick;
    int version;     /* of the scripts, at its start */
    writer keyframe; /* packed against the base; empty once thinned out */
    writer commands; /* packed, except in the last stretch */
    writer track;    /* see timeline/track.h; empty once thinned out */
} stretch;

typedef struct history {
    memory *memory;
    size_t limit;
    int last; /* the latest tick */
    ARRAY(stretch) stretches;
    ARRAY(uint32_t) digests;     /* of each tick after the first: see track_digest() */
    ARRAY(skulk_marker) markers; /* in order of tick */
    int marker_edits; /* how often those have changed, other than by growing at the end */
    int last_change;  /* the tick of the latest reload or tweak; -1 for none */

    delta_base base;        /* the first keyframe ever taken */
    delta_base first_files; /* the first version of the scripts */
    delta_base nothing;
    ARRAY(writer) versions; /* each a reload command, packed against the first */
    ARRAY(name) cast;       /* the names that the track gives by number */
    name_map numbers;
    writer scratch;
} history;

extern const char *const MARKER_WORDS[];

void history_init(history *h, memory *owner, size_t limit);

static inline int history_first(const history *h) {
    return h->stretches.items[0].tick;
}

static inline stretch *history_open(const history *h) {
    return &h->stretches.items[h->stretches.count - 1];
}

/* The last stretch that begins at or before a tick. */
int history_stretch_at(const history *h, int tick);

size_t history_size(const history *h);

/* ---- Adding to it, always at the latest tick ---- */

/* Starts a stretch, with a keyframe that is packed already. Then thins, if need be. */
void history_add_stretch(history *h, int version, bytes keyframe);

/* Gives the number of a version of the scripts, adding it if it is new. */
int history_add_version(history *h, bytes packed);

/* A reload is logged as the command `version = its number`. */
void history_add_command(history *h, bytes command);

void history_add_marker(history *h, skulk_marker added);
int history_number(history *h, name text);

/* Forgets all after a tick; and the commands just after it, unless they are `settled`. Notes stay.
 */
void history_cut(history *h, int tick, bool settled);

/* ---- Commands ---- */

typedef struct logged_command {
    int tick; /* it was carried out after this one */
    bytes text;
} logged_command;

void command_log_add(writer *log, logged_command added);

/* Takes the first from a log. False at its end. */
bool command_log_next(bytes *log, logged_command *next);

/* Whether a command is of this kind. */
bool command_is(bytes command, const char *kind);

/* A stretch's log, using `room` if it must. */
bytes history_commands(const history *h, int index, writer *room);

#endif
