/* Writes plain data as Lua source that a person can read, and that diffs well. */
#ifndef SKULK_BASE_LUA_TEXT_H
#define SKULK_BASE_LUA_TEXT_H

#include "base/value.h"

void write_format(writer *out, const char *format, ...) PRINTF_LIKE(2);

/* A string in quotes, whatever bytes it has. */
void write_lua_string(writer *out, const char *text, size_t size);

/* A table goes on one line if it fits, and otherwise has a line for each entry. `depth` is how far
 * the line that it starts on is indented. NULL, and what Lua has no literal for, is nil. */
void write_lua(writer *out, const value *v, int depth);

/* A table with a line for each entry, however short it is. */
void write_lua_lines(writer *out, const value *table, int depth);

/* `key = `, in brackets and quotes if it needs them. */
void write_lua_key(writer *out, const char *key);

#endif
