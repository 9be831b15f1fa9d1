/* The properties of an object, a tile, a layer or a level, and the native fields that they become.
 *
 * Both readers give them as one flat list. The members of a class have dotted names, a list is a
 * table, and a reference to another thing is the text "#ID". A property may be meant for another
 * game altogether, so one that does not fit is passed over with a warning, and is never refused. */
#ifndef SKULK_IMPORT_PROPERTIES_H
#define SKULK_IMPORT_PROPERTIES_H

#include "import/meanings.h"

/* Where a property comes from. The earlier outranks the later. */
typedef enum property_rank { RANK_OWN, RANK_TILE, RANK_CLASS } property_rank;

typedef struct property {
    value *given; /* which has its name */
    property_rank rank;
    bool used;
    struct property *next;
} property;

/* All zero is none. Copies share the properties. */
typedef struct properties {
    property *first;
} properties;

#define PROPERTY_EACH(each, list) for (property *each = (list).first; each; each = each->next)

/* Adds one, unless the name is taken already. `key` may be dotted, or use "__" for the dots, or be
 * one that the mapping file renames. Gives the property of that name. */
property *properties_add(const vocabulary *words, properties *to, const char *key,
                         const value *given, property_rank rank);

/* Empty text takes a name, and so hides what it outranks. This then leaves the name unset. */
void properties_drop_empty(properties *list);

/* These ignore letter case, and give NULL if there is none. Taking one counts it as used. */
property *properties_find(properties list, const char *key);
const value *properties_take(properties list, const char *key);

/* Reports those that have not been used, apart from a class's defaults of 0 and false. */
void properties_report(job *j, properties list);

struct field;
struct entity_choice;

/* Whether properties with dotted names, such as "memory.mood", fill it in. */
bool field_has_members(const struct field *format, const struct entity_choice *choice);

/* A table is made from all the properties that start with "key."; but this one, from those that
 * start with a skill's name. */
bool field_is_params(const struct field *format);

/* Adds a field to `out`, if the properties give it. `choice` may be NULL. */
void properties_copy(job *j, properties list, const struct field *format,
                     const struct entity_choice *choice, table *out);

/* The scripts' folders whose modules have params, and what the ids of those start with. */
typedef struct param_folder {
    const char *folder, *prefix;
} param_folder;

enum { PARAM_FOLDERS = 4 };
extern const param_folder PARAM_FOLDER[PARAM_FOLDERS];

/* The value that a param is declared with. */
const value *param_default(const value *declared);

/* False for NULL; and false, with a warning, for what is not a number in range. */
bool property_number(job *j, const value *given, double min, double max, double *out);

/* The same for the property `key`, which is used if it fits. */
bool properties_number(job *j, properties list, const char *key, double min, double max,
                       double *out);

/* The items of a list, or of text with commas. Gaps are empty strings. */
const value *property_items(job *j, const value *given);

#endif
