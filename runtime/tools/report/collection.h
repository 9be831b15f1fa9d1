/* All the files of a report, read into groups. */
#ifndef SKULK_REPORT_COLLECTION_H
#define SKULK_REPORT_COLLECTION_H

#include "tools/cli/options.h"
#include "tools/report/group.h"

typedef struct collection {
    group *groups;
    int count;
    json_t *wins; /* the outcomes that count as one */
    json_t *warnings;
} collection;

/* The groups come in an order that depends on their settings alone. Free it even on failure. */
bool collection_read(collection *all, const options *given, skulk_error *error);
void collection_free(collection *all);

#endif
