/* What the names of a mesh's nodes make of them: level geometry, or things that stand in it. */
#ifndef SKULK_IMPORT_MESH_THINGS_H
#define SKULK_IMPORT_MESH_THINGS_H

#include "import/mesh_file.h"
#include "import/mesh_floors.h"
#include "import/plan.h"

typedef struct node_role node_role;

typedef struct scene {
    plan *plan;
    mesh_nodes nodes;
    node_role *roles;
    geometry geometry;
} scene;

/* Settles what each node is, and lists the geometry. */
void scene_sort(scene *s);

/* Where the things are, once the cells are laid out. */
anchors scene_anchors(const scene *s, const solids *all);

/* Once there are floors: stands the things on them, and paints doors, windows and grass. */
void scene_place(const scene *s, solids *all);

#endif
