/* A report as one HTML file that needs no other. */
#ifndef SKULK_REPORT_PAGE_H
#define SKULK_REPORT_PAGE_H

#include "skulk/skulk.h"

#include <jansson.h>

/* With keys sorted, the order in which runs were read leaves no trace. */
#define REPORT_STYLE (JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(10))

/* Replaces an earlier page, whole or not at all, and refuses to replace any other kind of file. */
bool page_write(const json_t *data, const char *path, skulk_error *error);

#endif
