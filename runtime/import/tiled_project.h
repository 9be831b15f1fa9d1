/* The classes and enums that a Tiled project defines. A map holds only what differs from them, and
 * does not name its project: that is the file beside it, or else the nearest above it whose folders
 * take the map in. It is looked for when a class is first asked about. */
#ifndef SKULK_IMPORT_TILED_PROJECT_H
#define SKULK_IMPORT_TILED_PROJECT_H

#include "import/meanings.h"

/* Ready to use once `words` is set. */
typedef struct tiled_project {
    const vocabulary *words;
    bool is_read;
    ARRAY(const value *) types;
} tiled_project;

/* The list of { name, type, value } that a class gives an "object", "tile", "layer", "map" or
 * "tileset"; or, with a NULL `use`, a property. NULL if there is no such class. */
const value *tiled_project_members(tiled_project *project, const char *class_name, const char *use);

/* A class or an enum; or NULL. */
const value *tiled_project_type(tiled_project *project, const char *called);

#endif
