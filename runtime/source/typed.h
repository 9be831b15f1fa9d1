/* Turns what a designer types into Lua for plain data. Nothing typed is ever run: whatever is not a
 * number, a truth or a table is text, and is written as a string. */
#ifndef SKULK_SOURCE_TYPED_H
#define SKULK_SOURCE_TYPED_H

#include "base/bytes.h"
#include "source/layout.h"

/* These take text that has no spaces round it. */

bool typed_is_number(const char *typed);

/* The text that it stands for: itself; or, if it is one string in quotes, what that holds. */
bytes typed_text(arena *pool, const char *typed);

/* These write Lua, or give false with a problem. The second takes `goal, exit`. */
bool typed_data(arena *pool, const char *typed, writer *lua, problem *out);
bool typed_names(arena *pool, const char *typed, writer *lua, problem *out);

/* Reads the `data.loot[2] =` that a line starts with, and gives the rest. NULL if it has none. */
const char *typed_path(arena *pool, const char *line, address *out);

/* The reverse of each, so that what is shown can be typed again. */
typedef enum typed_as { AS_TEXT, AS_DATA, AS_LIST_ITEM } typed_as;
void typed_write_value(writer *out, const value *v, typed_as how);
void typed_write_path(writer *out, address path);

#endif
