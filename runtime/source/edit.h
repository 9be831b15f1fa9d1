/* Changes the table that a Lua file returns by changing as little of its text as can be. The rest
 * of the file stays as its author left it, and no comment is ever lost. */
#ifndef SKULK_SOURCE_EDIT_H
#define SKULK_SOURCE_EDIT_H

#include "source/layout.h"

typedef struct source_edit {
    writer *text;
    const value *tree; /* what it returned, before any list on the way was changed */
    arena *scratch;
} source_edit;

/* Each gives false if code builds the part in question. The text may then be half changed. */

/* `lua` is an expression. An address with a key that is missing adds it. */
bool source_set(const source_edit *edit, address where, const char *lua);

/* Adds a list item, so that it comes to be at this address. Its index is not 0 unless the list is
 * empty. */
bool source_insert(const source_edit *edit, address where, const char *lua);

/* Does nothing if there is nothing there. */
bool source_remove(const source_edit *edit, address where);
bool source_rename(const source_edit *edit, address where, const char *key);

/* The expression that is written there; or NULL. */
const char *source_expression(const source_edit *edit, address where);

/* "\n" or "\r\n", as the file has it. */
const char *source_line_break(const source_edit *edit);

/* The characters of a long string, to be changed in place. */
bool source_long_string(const source_edit *edit, address where, char **start, size_t *size);

/* Replaces the lines of a string, which becomes a long one if it is not. Each ends in a break. */
bool source_set_lines(const source_edit *edit, address where, const char *lines);

#endif
