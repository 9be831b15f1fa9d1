/* An editor's file as a tree. Tiled's XML is given the shape of its JSON, so one reader serves.
 *
 * A layer's cells stay text, since a value for each would take 64 bytes: see tile_data.h. That
 * text is the one kind that may run on past its `size`. */
#ifndef SKULK_IMPORT_DOCUMENT_H
#define SKULK_IMPORT_DOCUMENT_H

#include "import/tree.h"

/* The bytes of LDtk's "gridTiles" and "autoLayerTiles" are a row of these. */
typedef struct placed_tile {
    double x, y, id;
} placed_tile;

/* Goes by the content, not the ending. `path` must last as long as the reading's pool. */
const value *document_read(job *j, const char *path);

/* The path of `leaf` from the folder that `file` is in. As in Tiled, ".." takes a folder off the
 * text, and does not follow a link. */
name document_join(job *j, const char *file, const char *leaf);

/* The path in `reference`, which is relative to the file that it is written in. */
name document_path(job *j, const value *reference);

/* Reads the file that `reference` names. `what` is for the message if it is missing. */
const value *document_follow(job *j, const value *reference, const char *what);

const value *json_read(job *j, const char *path, const char *text, size_t size);
const value *xml_read(job *j, const char *path, const char *text, size_t size);

#endif
