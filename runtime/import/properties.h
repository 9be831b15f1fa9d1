/* A thing's properties, and the native fields that they become.
 *
 * Both readers give them as one flat table. The members of a class have dotted names, a list is a
 * table, and a reference to another thing is the text "#ID". A property may be meant for another
 * game altogether, so one that does not fit is passed over with a warning, and is never refused. */
#ifndef SKULK_IMPORT_PROPERTIES_H
#define SKULK_IMPORT_PROPERTIES_H

#include "import/tree.h"

/* Adds one, unless the name is taken already or the value is empty. `key` may be dotted, or use
 * "__" for the dots. */
void properties_add(job *j, table *to, const char *key, const value *given);

typedef enum property_kind {
    PROPERTY_NUMBER,
    PROPERTY_WHOLE,
    PROPERTY_TRUTH,
    PROPERTY_NAME,
    PROPERTY_CHOICE,  /* one of `words`, or a key of the scripts' `module` */
    PROPERTY_NAMES,   /* a list */
    PROPERTY_MEMBERS, /* a table, from all the properties that start with "key." */
    PROPERTY_PARAMS,  /* the same, from those that start with a skill's name */
    PROPERTY_OTHER    /* understood, but not copied */
} property_kind;

typedef struct property_rule {
    const char *key; /* NULL ends a table of rules */
    property_kind kind;
    bool or_none; /* "none" gives false */
    double min, max;
    const char *module;
    const char *const *words;
} property_rule;

/* Adds the fields that `rules` list to `out`, in their order. */
void properties_copy(job *j, const value *properties, const property_rule *rules, table *out);

/* Reports those that no rule speaks of. */
void properties_report_rest(job *j, const value *properties, const property_rule *rules);

/* False for NULL; and false, with a warning, for what is not a number in range. */
bool property_number(job *j, const value *given, double min, double max, double *out);

/* The items of a list, or of text with commas. Gaps are empty strings. */
const value *property_items(job *j, const value *given);

#endif
