#include "import/tree.h"

#include "base/letters.h"

#include <math.h>
#include <stdlib.h>

/* About 190 MB of them. */
enum { MOST_VALUES = 3000000 };

static const double LARGEST_NUMBER = 1e8;

value *tree_new(job *j, const value *place, const char *key, value_type type) {
    if (++j->values > MOST_VALUES)
        job_refuse(j, place, "there are too many objects and properties. Split the level up.");
    value *made = JOB_NEW(j, value, 1);
    *made = (value){type, place->line, place->file, .name = key};
    return made;
}

table table_new(job *j, const value *place, const char *key) {
    return (table){tree_new(j, place, key, VALUE_TABLE), NULL};
}

value *table_add(table *to, value *entry) {
    *(to->last ? &to->last->next : &to->self->first) = entry;
    to->self->count++;
    return to->last = entry;
}

value *tree_copy(job *j, const char *key, const value *original) {
    value *copy = tree_new(j, original, key, original->type);
    *copy = *original;
    copy->name = key;
    copy->key = copy->next = NULL;
    return copy;
}

value *table_add_copy(job *j, table *to, const char *key, const value *original) {
    return table_add(to, tree_copy(j, key, original));
}

value *table_add_text(job *j, table *to, const char *key, const char *text) {
    value *entry = table_add(to, tree_new(j, to->self, key, VALUE_STRING));
    entry->text = text;
    entry->size = strlen(text);
    return entry;
}

value *table_add_number(job *j, table *to, const char *key, double number) {
    bool whole = fabs(number) < 1e15 && number == floor(number);
    value *entry = table_add(to, tree_new(j, to->self, key, whole ? VALUE_INTEGER : VALUE_NUMBER));
    if (whole)
        entry->integer = (int64_t)number;
    else
        entry->number = number;
    return entry;
}

value *table_add_truth(job *j, table *to, const char *key, bool truth) {
    value *entry = table_add(to, tree_new(j, to->self, key, VALUE_BOOL));
    entry->truth = truth;
    return entry;
}

bool tree_as_number(const value *v, double *out) {
    if (value_is_numeric(v)) return isfinite(*out = value_number(v));
    const char *text = tree_text(v);
    char *end;
    *out = strtod(text, &end);
    return end > text && end[strspn(end, " \t\r\n")] == '\0' && isfinite(*out);
}

bool tree_as_truth(const value *v, bool *out) {
    double number;
    if (value_is(v, VALUE_BOOL)) {
        *out = v->truth;
        return true;
    }
    if (tree_as_number(v, &number)) {
        *out = number == 1;
        return number == 1 || number == 0;
    }
    *out = caseless_order(tree_text(v), "true") == 0;
    return *out || caseless_order(tree_text(v), "false") == 0;
}

static const char *label(const value *v) {
    return v->name ? v->name : "each item";
}

double tree_number(job *j, const value *v, double fallback) {
    double number = fallback;
    if (v && (!tree_as_number(v, &number) || fabs(number) > LARGEST_NUMBER))
        job_refuse(j, v, "\"%s\" must be a number from %.0f to %.0f", label(v), -LARGEST_NUMBER,
                   LARGEST_NUMBER);
    return number;
}

int64_t tree_whole(job *j, const value *v, int64_t fallback, int64_t least, int64_t most) {
    double number;
    if (!v) return fallback;
    if (!tree_as_number(v, &number) || number != floor(number) || number < (double)least ||
        number > (double)most)
        job_refuse(j, v, "\"%s\" must be a whole number from %lld to %lld", label(v),
                   (long long)least, (long long)most);
    return (int64_t)number;
}

const char *tree_text(const value *v) {
    return value_is(v, VALUE_STRING) ? v->text : "";
}

const char *tree_text_at(const value *parent, const char *key) {
    return tree_text(value_get(parent, key));
}

bool tree_says(const value *parent, const char *key, const char *text) {
    return caseless_order(tree_text_at(parent, key), text) == 0;
}

bool tree_is_true(const value *v) {
    bool truth;
    return tree_as_truth(v, &truth) && truth;
}

const value *tree_find(const value *parent, const char *key) {
    VALUE_EACH (entry, parent)
        if (entry->name && caseless_order(entry->name, key) == 0) return entry;
    return NULL;
}
