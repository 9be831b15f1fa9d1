/* Moves structs to and from plain data, by a table that lists their fields.
 *
 * The one reader checks a designer's definitions, a host's commands and a save alike: types,
 * ranges, missing keys, and unknown keys with a suggestion. */
#ifndef SKULK_BASE_RECORD_H
#define SKULK_BASE_RECORD_H

#include "base/array.h"
#include "base/names.h"
#include "base/value.h"

typedef enum field_kind {
    FIELD_BOOL,     /* bool */
    FIELD_INT,      /* int */
    FIELD_BITS,     /* uint64_t */
    FIELD_NUMBER,   /* double; must be finite */
    FIELD_VEC2,     /* vec2, as { x, y } */
    FIELD_PLACE,    /* place, as { x, y } or { x, y, z }, or as any table with those keys */
    FIELD_HEIGHT,   /* the z of a place, whose x and y have been read */
    FIELD_NAME,     /* name */
    FIELD_BYTES,    /* byte_array, as a string. Reading reuses its storage. */
    FIELD_ENUM,     /* an enum, as one of `words` */
    FIELD_AGENT,    /* agent_id */
    FIELD_CURVE,    /* curve, as a number or { { x, y }, ... }; the range applies to y; read only */
    FIELD_FUNCTION, /* int: a callback's reference, or 0; read only */
    FIELD_VALUE,    /* const value *: anything, pointing into the tree that was read */
    FIELD_TABLE,    /* the same, but it must be a table */
    FIELD_RECORD,   /* a struct with `fields` */
    FIELD_LIST,     /* see LIST_FIELD */
    FIELD_ARRAY     /* see ARRAY_FIELD */
} field_kind;

typedef struct field field;
struct field {
    const char *key; /* NULL ends a table of fields */
    size_t offset;
    field_kind kind;
    bool required;
    double min, max;          /* no range if both are 0 */
    double fallback;          /* for a missing bool, int, number or enum. Saves rely on it. */
    const char *const *words; /* ends in NULL */
    const field *fields;
    size_t item_size, count_offset;
    int capacity;
};

/* FIELD(body, radius, FIELD_NUMBER, .min = 0, .max = 4) */
#define FIELD(type, member, ...) FIELD_AS(#member, type, member, __VA_ARGS__)
#define FIELD_AS(key_text, type, member, ...)                                                      \
    { .key = key_text, .offset = offsetof(type, member), .kind = __VA_ARGS__ }

/* A fixed array of records, of which the int `count_member` says how many are in use. */
#define LIST_FIELD(type, member, count_member, item_fields)                                        \
    FIELD(type, member, FIELD_LIST, .fields = (item_fields),                                       \
          .item_size = sizeof((type *)0)->member[0], .count_offset = offsetof(type, count_member), \
          .capacity = COUNT_OF(((type *)0)->member))

/* An ARRAY of records. Reading reuses its storage, so it must be zero or a valid array. */
#define ARRAY_FIELD(type, member, item_fields)                                                     \
    FIELD(type, member, FIELD_ARRAY, .fields = (item_fields),                                      \
          .item_size = sizeof((type *)0)->member.items[0])

/* The x and y of a member called `at`. */
#define XY_FIELDS(type)                                                                            \
    FIELD_AS("x", type, at.x, FIELD_NUMBER, .required = true),                                     \
        FIELD_AS("y", type, at.y, FIELD_NUMBER, .required = true)

/* A place called `at`, as the keys x, y and z. */
#define POSITION_FIELDS(type) XY_FIELDS(type), FIELD_AS("z", type, at.z, FIELD_HEIGHT)

#define END_OF_FIELDS                                                                              \
    { .key = NULL }

/* Item fields for lists of plain things rather than of records. */
extern const field VEC2_ITEMS[], NAME_ITEMS[], INT_ITEMS[], AGENT_ITEMS[];

typedef struct reader {
    memory *memory;
    names *names;
    problem *problem;

    /* The height of a place that is written with none. Without this, it is 0. */
    double (*floor_at)(const void *ground, double x, double y);
    const void *ground;
} reader;

/* Sets every listed field of `record`. NULL reads as an empty table. */
bool record_read(const reader *in, const value *table, const field *fields, void *record);

/* The same, but passes over the keys that `fields` does not list. */
bool record_read_some(const reader *in, const value *table, const field *fields, void *record);

/* Writes `record` as the entry `key`, leaving out the fields that have their fallback. */
void record_write(writer *out, const char *key, const field *fields, const void *record);

/* The same, into a table that is already open. */
void record_write_fields(writer *out, const field *fields, const void *record);

/* Reads one value as `format` says, into `place`. */
bool field_read(const reader *in, const value *v, const field *format, void *member);

/* Fail, with a problem, unless `v` is NULL or has that shape. */
bool expect_list(const reader *in, const value *v);
bool expect_map(const reader *in, const value *v);

#endif
