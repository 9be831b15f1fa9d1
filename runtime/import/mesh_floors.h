/* Finding where a body can stand. */
#ifndef SKULK_IMPORT_MESH_FLOORS_H
#define SKULK_IMPORT_MESH_FLOORS_H

#include "import/mesh_solids.h"

/* A place at which the designer has put something, which must therefore be no solid's inside. */
typedef struct anchor {
    int column, height;
} anchor;

typedef ARRAY(anchor) anchors;

/* The solid that it is on or a little above; or NULL. */
solid *solid_under(const solids *all, anchor at);

/* The nearest floor with room for a body, within some metres of a place as seen from above, and at
 * about its height; or NULL. */
const solid *floor_near(const solids *all, anchor at, double reach);

/* For level geometry: fills the insides of shapes, makes thin walls a cell thick, and marks the
 * floors. */
void floors_find(solids *all, const anchors *placed);

/* For a navigation mesh, which stops a body's radius short of every wall: gives that much back. */
void floors_widen(solids *all);

#endif
