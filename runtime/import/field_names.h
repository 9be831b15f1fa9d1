/* LDtk allows no dot in the name of a field, and no two underscores together. So
 * "investigate.look_time" is written "investigate_look_time", and the scripts' own names say where
 * the dots were. */
#ifndef SKULK_IMPORT_FIELD_NAMES_H
#define SKULK_IMPORT_FIELD_NAMES_H

#include "import/properties.h"
#include "world/entity_kinds.h"

/* Ready to use once `job` is set. */
typedef struct field_names {
    job *job;
    ARRAY(name) params; /* each as "skill.param", and the members of those that are tables */
    ARRAY(name) dotted;
    name_map by_field;
} field_names;

/* Gives the dots back to those of `list` that are members or params of `kind`. One that could be
 * read in two ways, or that just misses a param, keeps its name and gets a warning. */
void field_names_restore(field_names *known, properties list, const entity_kind *kind);

#endif
