/* The C++ libraries that meshes need, as C. Nothing may jump out of these calls, so they know
 * nothing of jobs. */
#ifndef SKULK_IMPORT_MESH_LIBRARIES_H
#define SKULK_IMPORT_MESH_LIBRARIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- mesh_parsers.cpp ---- */

enum { MOST_TRIANGLES = 4000000 };

typedef struct vertex {
    double x, y, z;
} vertex;

typedef struct vertices {
    const vertex *items;
    int count;
} vertices;

/* A glTF node, or an OBJ object or group, with every transform applied. */
typedef struct parsed_node {
    const char *name;
    int index;  /* in a glTF file's "nodes" */
    int parent; /* by the order in which they are given; -1 for none */
    vertex origin, forward;
    vertices corners; /* three for each triangle, anticlockwise from its front */
    vertices ends;    /* two for each line */
} parsed_node;

typedef struct byte_span {
    const char *bytes;
    size_t size;
} byte_span;

typedef struct parsing {
    byte_span file;
    const byte_span *buffers; /* those of a glTF file that are files themselves, in order */
    int buffer_count;

    /* Is given each node, parents first. False stops the parsing. */
    bool (*take)(struct parsing *self, const parsed_node *node);
    char fault[256]; /* why it failed; empty if memory ran out, or if it was stopped */
} parsing;

/* These open no file. */
bool parse_obj(parsing *work);
bool parse_gltf(parsing *work, bool binary);

/* ---- mesh_voxels.cpp ---- */

/* How the top of a span lies. Where several faces meet there, the last of these counts. */
typedef enum face { FACE_STEEP = 1, FACE_DOWN, FACE_UP } face;

typedef struct triangle {
    float corners[3][3]; /* in voxels, from the corner of the field; y is up */
    uint8_t face;
} triangle;

enum { TALLEST_FIELD = 8000 }; /* voxels */

/* The voxels of a column, from the first to the last, that triangles pass through. */
typedef struct voxel_span {
    uint16_t first, last;
    uint8_t face;
} voxel_span;

/* Some rows of columns of voxels. */
typedef struct voxel_strip {
    int width, first_row, rows;
    int *starts; /* where the spans of each column start, and then where the last one's end */
    voxel_span *spans;
    int capacity;
} voxel_strip;

/* Gives the number of spans, though it stores no more than fit; or -1 if memory ran out. */
int voxelise(const triangle *triangles, int count, const voxel_strip *out);

#ifdef __cplusplus
}
#endif

#endif
