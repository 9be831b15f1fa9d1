/* Building trees of values, and reading those of other tools, in which a number may be text. */
#ifndef SKULK_IMPORT_TREE_H
#define SKULK_IMPORT_TREE_H

#include "import/job.h"

/* A table that is being filled. */
typedef struct table {
    value *self, *last;
} table;

/* A new value takes its file and line from `place`. Keys and text are not copied. */
table table_new(job *j, const value *place, const char *key);
value *table_add(table *to, value *entry);
value *table_add_copy(job *j, table *to, const char *key, const value *original);
value *table_add_text(job *j, table *to, const char *key, const char *text);
value *table_add_number(job *j, table *to, const char *key, double number);
value *table_add_truth(job *j, table *to, const char *key, bool truth);
value *tree_new(job *j, const value *place, const char *key, value_type type);
value *tree_copy(job *j, const char *key, const value *original);

/* False unless it is a finite number, or the text of one. */
bool tree_as_number(const value *v, double *out);

/* False unless it is true, false, 1 or 0, or the text of one. */
bool tree_as_truth(const value *v, bool *out);

/* These give the fallback for NULL, and refuse what is not a number in range. */
double tree_number(job *j, const value *v, double fallback);
int64_t tree_whole(job *j, const value *v, int64_t fallback, int64_t least, int64_t most);

/* Empty unless it is a string. */
const char *tree_text(const value *v);
const char *tree_text_at(const value *parent, const char *key);
bool tree_says(const value *parent, const char *key, const char *text);
bool tree_is_true(const value *v);

/* Like value_get(), but ignores letter case. */
const value *tree_find(const value *parent, const char *key);

#endif
