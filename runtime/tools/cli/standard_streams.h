/* Standard output and standard error, which may be closed, broken, full or one of the files. */
#ifndef SKULK_CLI_STANDARD_STREAMS_H
#define SKULK_CLI_STANDARD_STREAMS_H

#include "tools/cli/options.h"

/* Keeps what a command prints out of a file (or NULL) that it is going to write, or else fails. */
bool streams_avoid(const char *file, const options *given, skulk_error *error);

/* Before a command. It does that for the recording and the screenshot. */
bool streams_prepare(const options *given, skulk_error *error);

/* False, having said so, if any of the standard output was lost. */
bool streams_end(void);

#endif
