/* One of an editor's gestures, as it is made to a level's text. */
#ifndef SKULK_LEVEL_REVISION_H
#define SKULK_LEVEL_REVISION_H

#include "level/pieces.h"

typedef enum revision_result { REVISED, REVISION_REFUSED, REVISION_BUILT_BY_CODE } revision_result;

typedef struct revision {
    const source_edit *source;
    const world *world;       /* as the text lays it out... */
    const piece_list *pieces; /* ...and what that has */
    const value *modules;     /* the scripts' definitions */
    const skulk_edit *wanted;
    problem *refusal, *remark;

    /* These are for level_revise() to fill in. */
    address where;      /* of the piece */
    const value *entry; /* NULL if there is none */
    writer lua;         /* whatever is being written */
} revision;

/* Any edit but a stroke of paint. Whether the level still holds together is for the caller to find
 * out. */
revision_result level_revise(revision r);

/* ---- What its parts share: revisions.c ---- */

static inline revision_result result_of(bool done) {
    return done ? REVISED : REVISION_BUILT_BY_CODE;
}

revision_result revision_refuse(const revision *r, const char *format, ...) PRINTF_LIKE(2);

/* Takes what has been written to `lua`. */
const char *revision_finished(revision *r);
const char *revision_quoted(revision *r, const char *text);

/* Of a group, or of a waypoint's path. */
revision_result revision_rename(revision *r, const char *wanted);

/* Between two corners, of those that can be stood on; or else the storey's own height. */
double revision_highest_floor(const grid *map, skulk_point a, skulk_point b);

/* ---- properties.c ---- */

typedef struct property {
    skulk_draft_field shown;
    address where;
    bool is_known; /* the table of fields lists it, as it does not the entries of `data` */
} property;

typedef ARRAY(property) property_list;

/* Of the wanted piece. The caller frees the array, and the rest is in the source's scratch. */
property_list properties_list(const revision *r);

/* ---- assignments.c ---- */

revision_result assignment_make(revision *r);

/* ---- framing.c ---- */

revision_result framing_resize(revision *r);
revision_result framing_add_storey(revision *r);
revision_result framing_remove_storey(revision *r);

/* Takes along all that is on the piece, a storey, when that is to be at another height. */
bool framing_raise_contents(revision *r, double z);

/* ---- characters.c ---- */

/* A storey's "map", "heights" or "depths". */
address characters_address(const value *tree, int storey, const char *key);

/* The start of each row of a storey's map, in the level's text. NULL if code builds that. */
char **characters_rows(const source_edit *source, const grid *map);

revision_result characters_fill(revision *r);
revision_result characters_add(revision *r);
revision_result characters_remove(revision *r);
revision_result characters_rename(revision *r, const char *wanted);

/* The table that says the same as an entry of the legend such as "wall". */
value *characters_spelled_out(arena *pool, const terrain *ground);

#endif
