/* Reading a file of results, a line at a time. */
#ifndef SKULK_SWEEP_LINE_READER_H
#define SKULK_SWEEP_LINE_READER_H

#include "skulk/skulk.h"

#include <jansson.h>
#include <stdio.h>

/* Ready to use once `file` and `path` are set. */
typedef struct line_reader {
    FILE *file;
    const char *path;
    long number;     /* of the latest line */
    int64_t whole;   /* the bytes read, less any half-written line */
    bool unended;    /* those bytes do not end in a newline */
    bool cut_short;  /* the last line is half written, and has been passed over */
    skulk_error why; /* empty unless reading has failed */
} line_reader;

/* The next run, checked, for the caller to release. NULL at the end, and on failure. */
json_t *line_reader_next(line_reader *reader);

#endif
