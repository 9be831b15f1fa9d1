#include "tools/cli/json.h"

#include "tools/cli/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of the character that starts `text`, or 0 if jansson would refuse it. */
static size_t character_length(const char *text) {
    for (size_t length = 1; length <= 4 && text[length - 1]; length++) {
        json_t *accepted = json_stringn(text, length);
        if (!accepted) continue;
        json_decref(accepted);
        return length;
    }
    return 0;
}

json_t *json_text(const char *text) {
    static const char replacement[3] = {'\xEF', '\xBF', '\xBD'};
    json_t *string = text ? json_string(text) : json_null();
    if (string || !text) return string;

    char *mended = resize(NULL, sizeof replacement, strlen(text) + 1);
    size_t used = 0;
    while (*text) {
        size_t length = character_length(text), size = length ? length : sizeof replacement;
        memcpy(mended + used, length ? text : replacement, size);
        used += size;
        text += length ? length : 1;
    }
    string = json_stringn(mended, used);
    free(mended);
    return string;
}

void json_put(json_t *object, const char *name, json_t *value) {
    json_t *key = json_text(name);
    json_object_set_new(object, json_string_value(key), value);
    json_decref(key);
}

json_t *json_thousandths(double number) {
    return json_real(round(number * 1000) / 1000);
}

double json_number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

void json_count(json_t *counts, const char *name) {
    json_put(counts, name, json_integer(json_integer_value(json_object_get(counts, name)) + 1));
}

json_t *json_texts(const char *const *texts, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_text(texts[i]));
    return list;
}

json_t *json_values(json_t *object) {
    json_t *list = json_array(), *value;
    const char *key;
    json_object_foreach(object, key, value) json_array_append(list, value);
    return list;
}

int json_index(const json_t *list, const json_t *value) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), value)) return (int)i;
    return -1;
}

typedef struct ranked {
    json_t *item;
    int place;
    json_order *order;
} ranked;

static int by_rank(const void *a, const void *b) {
    const ranked *first = a, *second = b;
    int order = first->order(first->item, second->item);
    return order ? order : first->place - second->place;
}

json_t *json_sort(json_t *list, json_order *order) {
    int count = (int)json_array_size(list);
    ranked *items = resize(NULL, count + 1, sizeof *items);
    for (int i = 0; i < count; i++)
        items[i] = (ranked){json_incref(json_array_get(list, i)), i, order};
    qsort(items, count, sizeof *items, by_rank);
    for (int i = 0; i < count; i++)
        json_array_set_new(list, i, items[i].item);
    free(items);
    return list;
}
