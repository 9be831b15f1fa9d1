/* What the program needs of JSON, and jansson lacks. */
#ifndef SKULK_CLI_JSON_H
#define SKULK_CLI_JSON_H

#include <jansson.h>

/* A JSON string in which each byte that is not UTF-8 has become U+FFFD; or null, for NULL. */
json_t *json_text(const char *text);

/* Sets a member whose name may not be UTF-8. Takes over `value`. */
void json_put(json_t *object, const char *name, json_t *value);

/* A number, to three decimal places. */
json_t *json_thousandths(double number);

/* A member of an object; 0 or NULL if it has none of that type. */
double json_number_at(const json_t *object, const char *key);
const char *json_text_at(const json_t *object, const char *key);

/* Adds 1 to a member, which starts from 0. */
void json_count(json_t *counts, const char *name);

/* New lists: of some texts, and of an object's values. */
json_t *json_texts(const char *const *texts, int count);
json_t *json_values(json_t *object);

/* Of the first item that equals `value`; or -1. */
int json_index(const json_t *list, const json_t *value);

typedef int json_order(const json_t *a, const json_t *b);

/* Sorts in place, keeping the order of equals, and returns the list. */
json_t *json_sort(json_t *list, json_order *order);

#endif
