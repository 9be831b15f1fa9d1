/* A level. Every kind of level file is first read into the tree of the native format, so there is
 * one description, and one place that checks it. */
#ifndef SKULK_LEVEL_LEVEL_H
#define SKULK_LEVEL_LEVEL_H

#include "world/map.h"

enum { LEVEL_FORMAT = 1 };

typedef struct level {
    map_def map;
    terrain legend[256];
    entities entities;
    name script;
    double light; /* NaN if it has none */
    vec2 origin;  /* where its top left corner lies in the editor that made it */

    /* These depend on the scripts, so the systems that own them check them. */
    const value *spawns, *items, *auto_links;
    const value *source;
} level;

/* The keys of a level, and of those things that it does not write as a save does. */
extern const field LEVEL_FIELDS[], RECTANGLE_FIELDS[], POLYGON_FIELDS[], WRITTEN_ROUTE_FIELDS[],
    WRITTEN_WAYPOINT_FIELDS[];

/* Checks a native tree. The cells go in `pool`. The entities are the reader's memory's, and are to
 * be freed even if it fails. */
bool level_read(const reader *in, arena *pool, const value *tree, level *out);

#endif
