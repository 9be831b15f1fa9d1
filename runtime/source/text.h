/* What can be told from a script's text alone. */
#ifndef SKULK_SOURCE_TEXT_H
#define SKULK_SOURCE_TEXT_H

#include "base/value.h"

/* Gives every value in `tree`, which is what the script returned, its file and the line where it
 * is written. A long string's line is that of its first character. What cannot be found in the
 * text, because code built it, gets the line of the table around it. */
void source_locate(value *tree, const char *file, const char *text, size_t size);

/* The first line after `line` with a `^` that is not `^ 2`, or 0. Lua hands those to the C
 * library's pow(), whose last bit depends on the CPU. Each call reads the text from its start. */
int source_next_power(const char *text, size_t size, int line);

#endif
