/* An OBJ or glTF file as a list of nodes. */
#ifndef SKULK_IMPORT_MESH_FILE_H
#define SKULK_IMPORT_MESH_FILE_H

#include "import/meanings.h"
#include "import/mesh_libraries.h"

/* In metres, with y up. */
typedef struct mesh_node {
    parsed_node as;
    const value *source; /* for a glTF node, with its "extras" */
} mesh_node;

typedef ARRAY(mesh_node) mesh_nodes;

/* Goes by the ending. */
bool mesh_file_is_one(const char *path);

/* Parents come before their children. Every number is finite. */
mesh_nodes mesh_file_read(job *j, const mesh_settings *settings);

#endif
