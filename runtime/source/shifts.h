/* Adds to many of the numbers of a Lua file's table, in one reading of its text. */
#ifndef SKULK_SOURCE_SHIFTS_H
#define SKULK_SOURCE_SHIFTS_H

#include "base/array.h"
#include "source/edit.h"

typedef struct number_shift {
    const value *number; /* in the edit's tree */
    double by;
    size_t start, end; /* of its text, once that is found */
} number_shift;

typedef ARRAY(number_shift) number_shifts;

/* A number that is worked out keeps its expression: WIDE becomes WIDE + 2. Gives false, and changes
 * nothing, if code builds the table that any is in. */
bool source_shift(const source_edit *edit, number_shifts *all);

#endif
