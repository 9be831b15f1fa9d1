/* Where in a Lua file the parts of the table that it returns are written. */
#ifndef SKULK_SOURCE_LAYOUT_H
#define SKULK_SOURCE_LAYOUT_H

#include "base/value.h"
#include "source/tokens.h"

enum { DEEPEST_ADDRESS = 8 };

/* A key; or with none, a list item, counting from 0. */
typedef struct address_step {
    const char *key;
    int index;
} address_step;

/* The way from the returned table to something in it. */
typedef struct address {
    address_step steps[DEEPEST_ADDRESS];
    int count;
} address;

static inline address address_of(address table, const char *key, int index) {
    table.steps[table.count++] = (address_step){key, index};
    return table;
}

/* NULL if there is nothing there. */
const value *address_follow(const value *tree, address wanted);

/* Offsets into the text. */
typedef struct written_field {
    size_t start, value, end; /* of its key, of its value, and just past that */
    size_t after;             /* past its comma, if it has one; otherwise `end` */
} written_field;

/* A constructor, and one of its fields. */
typedef struct written_table {
    size_t open, close; /* its braces */
    int fields, items;
    bool found;
    written_field field;
    written_field previous; /* the one before it; or if it was not found, the last */
} written_table;

/* Finds the constructor that holds, or would hold, what an address leads to. False unless that and
 * all round it are plainly written out: as a constructor, or a local that is used once. */
bool layout_find(const char *text, size_t size, const value *tree, address wanted,
                 written_table *out);

/* A reader at the table that the file returns. False unless that is plainly written out. */
bool layout_returned(const char *text, size_t size, token_reader *out);

/* A reader at the value of a field, or at that of the local which it names. False if there is more
 * to the value than one token or constructor. */
bool layout_value(const char *text, size_t size, written_field field, token_reader *out);

/* Moves past the next field of a constructor, whose brace has been taken. False at its end. */
bool layout_next_field(token_reader *in, const char *text, token *key, written_field *out);

#endif
