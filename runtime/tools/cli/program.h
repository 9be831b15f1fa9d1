/* What every part of the skulk program shares. */
#ifndef SKULK_CLI_PROGRAM_H
#define SKULK_CLI_PROGRAM_H

#include "tools/os/sys.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof(array)[0]))

/* In rising order of gravity. */
typedef enum exit_status {
    EXIT_FINE,
    EXIT_FAULTS,   /* in the scripts, or in the run */
    EXIT_BAD_INPUT /* bad usage, or a file that cannot be read or written */
} exit_status;

exit_status exit_status_for(skulk_status status);
exit_status graver(exit_status a, exit_status b);

/* Adds to a message. Returns false, so that a parser can `return complain(...)`. */
bool complain(skulk_error *error, const char *format, ...)
    __attribute__((format(SYS_PRINTF, 2, 3)));

/* Like realloc and strdup, except that they end the program when memory runs out. */
void *resize(void *block, int count, size_t item_size);
char *copy_text(const char *text);

#endif
