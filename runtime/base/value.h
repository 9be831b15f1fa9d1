/* Plain data as a tree: what base/writer.h wrote, ready to be looked through. Levels, script
 * definitions, commands and saves all reach C in this form, so no reader of them needs Lua. */
#ifndef SKULK_BASE_VALUE_H
#define SKULK_BASE_VALUE_H

#include "base/arena.h"
#include "base/problem.h"
#include "base/writer.h"

typedef enum value_type {
    VALUE_BOOL,
    VALUE_INTEGER,
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_TABLE,
    VALUE_AGENT,
    VALUE_SHARED,  /* the same table as an earlier one; `integer` counts tables from 1 */
    VALUE_FUNCTION /* a script's callback; `integer` is its reference */
} value_type;

typedef struct value value;
struct value {
    value_type type;
    int line;         /* where it was written, for messages; 0 if unknown */
    const char *file; /* NULL if unknown */
    const char *name; /* its key in its table, if that is a name... */
    value *key;       /* ...or any other key. A list item has neither. */
    value *next;
    union {
        bool truth;
        int64_t integer;
        double number;
        struct {
            const char *text; /* ends in a zero */
            size_t size;
            bool line_for_line; /* each line of the text is a line of the file */
        };
        struct {
            value *first;
            int count;
        };
    };
};

/* Visits a table's entries. NULL, or a value that is not a table, has none. */
#define VALUE_EACH(entry, table)                                                                   \
    for (const value *entry = value_first(table); entry; entry = entry->next)

static inline const value *value_first(const value *table) {
    return table && table->type == VALUE_TABLE ? table->first : NULL;
}

/* The first list item among `entry` and those after it, or NULL. */
static inline const value *value_item_from(const value *entry) {
    while (entry && (entry->name || entry->key))
        entry = entry->next;
    return entry;
}

static inline int value_count(const value *table) {
    return table && table->type == VALUE_TABLE ? table->count : 0;
}

static inline bool value_is(const value *v, value_type type) {
    return v && v->type == type;
}

static inline bool value_is_numeric(const value *v) {
    return value_is(v, VALUE_INTEGER) || value_is(v, VALUE_NUMBER);
}

static inline double value_number(const value *numeric) {
    return numeric->type == VALUE_INTEGER ? (double)numeric->integer : numeric->number;
}

/* Reads one entry, or gives NULL if the bytes are not exactly that. The tree points into `bytes`,
 * which must outlive it. */
value *value_decode(arena *pool, const void *bytes, size_t size);

/* Writes `v` (if not NULL) as the entry `key`. */
void value_write(writer *out, const char *key, const value *v);

/* For building a tree by hand. `key` may be NULL, and `entry` must be in no other table. */
value *value_new_table(arena *pool, const char *key);
void value_append(value *table, value *entry);

/* A copy of `v` (which may be NULL) that shares nothing with it, and has no place in a file. */
value *value_copy(arena *pool, const value *v);

/* NULL if `table` has no such entry, or is no table. */
const value *value_get(const value *table, const char *key);

/* The position of an entry in its table, or -1. */
int value_index(const value *table, const char *key);

/* Whether this is a table with list items only. An empty table is both a list and a map. */
bool value_is_list(const value *v);
bool value_is_map(const value *v);

/* A copy of `over`, with what it lacks taken from `under`: maps merge deeply, and anything else,
 * lists too, is replaced. Either may be NULL. The result shares parts with both. */
value *value_merge(arena *pool, const value *under, const value *over);

/* "a number", "a table"... */
const char *value_type_name(value_type type);

/* Sets a problem at the place where `v` (which may be NULL) was written. Returns false. */
bool value_fail(const value *v, problem *out, const char *format, ...) PRINTF_LIKE(3);

/* The entry `key` of `table`; or NULL, with a problem at `asker` such as
 * `there is no sound "brik". Did you mean "brick"?` */
const value *value_find(const value *table, const char *what, const char *key, const value *asker,
                        problem *out);

#endif
