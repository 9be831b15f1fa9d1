/* Tiled's properties, resolved as its own panel shows them: one that is set replaces the whole of
 * any that it outranks, even if it is empty, and the members that it leaves out are its class's. */
#ifndef SKULK_IMPORT_TILED_PROPERTIES_H
#define SKULK_IMPORT_TILED_PROPERTIES_H

#include "import/properties.h"
#include "import/tiled_project.h"

/* Whatever has properties. All but `use` may be NULL. */
typedef struct property_owner {
    const char *use, *class_name; /* as tiled_project_members() takes them */
    const value *own, *template_object, *tile;
} property_owner;

properties tiled_properties(tiled_project *project, property_owner owner);

#endif
