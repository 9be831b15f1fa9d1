/* Walks through text line by line, whatever its line endings. */
#ifndef SKULK_LEVEL_LINES_H
#define SKULK_LEVEL_LINES_H

#include <stdbool.h>
#include <stddef.h>

/* Set `next` and `end`, and `number` to that of the line before the first. */
typedef struct lines {
    const char *next, *end;
    int number;
    const char *text;
    size_t size, trimmed_size; /* the second leaves out trailing spaces and tabs */
} lines;

static inline bool lines_advance(lines *in) {
    if (in->next >= in->end) return false;
    const char *stop = in->text = in->next;
    while (stop < in->end && *stop != '\n' && *stop != '\r')
        stop++;
    in->next = stop < in->end ? stop + 1 : stop;
    if (in->next < in->end && *stop == '\r' && *in->next == '\n') in->next++;
    in->number++;
    in->size = in->trimmed_size = (size_t)(stop - in->text);
    while (in->trimmed_size > 0 &&
           (in->text[in->trimmed_size - 1] == ' ' || in->text[in->trimmed_size - 1] == '\t'))
        in->trimmed_size--;
    return true;
}

#endif
