#include "api/added_records.h"

#include "api/sized.h"

#include <math.h>
#include <string.h>

enum { MOST_FIELDS = 64, LARGEST_RECORD = 1 << 20 };

static const size_t SIZES[] = {sizeof(double), sizeof(int), sizeof(bool), sizeof(skulk_agent),
                               sizeof(skulk_numbers)};
static const field_kind KINDS[] = {FIELD_NUMBER, FIELD_INT, FIELD_BOOL, FIELD_AGENT};

#define EACH_FIELD(each, shape)                                                                    \
    for (const skulk_field *each = (shape)->fields; each && each->name; each++)

/* The caller's list has the stride of the release that it was built for. */
static const char *copy_fields(memory *owner, skulk_record *shape) {
    if (!shape->fields) return NULL;
    skulk_field read[MOST_FIELDS + 1];
    const char *next = (const char *)shape->fields;
    for (int count = 0; count <= MOST_FIELDS; count++) {
        if (!sized_read(&SIZED_FIELD, next, &read[count]))
            return "a list of fields must be made with SKULK_FIELD, and end in SKULK_END_OF_FIELDS";
        if (!read[count].name) {
            size_t size = (size_t)(count + 1) * sizeof *read;
            shape->fields = memcpy(memory_alloc(owner, size), read, size);
            return NULL;
        }
        next += shape->fields->size;
    }
    return "a struct has more than 64 fields";
}

static const char *flaw_in(const skulk_record *shape, bool is_settings) {
    if (shape->bytes > LARGEST_RECORD) return "a struct is larger than 1 MB. Use skulk_numbers.";
    if (shape->bytes > 0 && !shape->fields)
        return "a struct has no fields, so it would not be saved";
    EACH_FIELD(each, shape) {
        if (each->type > (is_settings ? SKULK_FIELD_BOOL : SKULK_FIELD_NUMBERS))
            return "a field is of a type that it cannot have";
        if (each->offset > shape->bytes || SIZES[each->type] > shape->bytes - each->offset)
            return "a field lies outside its struct";
        if (each->type == SKULK_FIELD_INT && !(fabs(each->initial) <= INT32_MAX))
            return "an int's initial value does not fit";
        for (const skulk_field *other = shape->fields; other < each; other++)
            if (strcmp(other->name, each->name) == 0) return "two fields have one name";
    }
    return NULL;
}

const char *added_record_adopt(memory *owner, skulk_record *shape, bool is_settings) {
    const char *flaw = copy_fields(owner, shape);
    return flaw ? flaw : flaw_in(shape, is_settings);
}

static field format_of(const skulk_field *own) {
    return (field){own->name, own->offset, KINDS[own->type], .fallback = own->initial};
}

/* Its room is the next power of two, which need not be kept anywhere. */
static size_t room_for(int count) {
    size_t room = count > 0;
    while (room < (size_t)count)
        room *= 2;
    return room;
}

void numbers_resize(memory *owner, skulk_numbers *numbers, int count) {
    if (room_for(count) > room_for(numbers->count))
        numbers->items = memory_resize(owner, numbers->items, room_for(count) * sizeof(double));
    for (int i = numbers->count; i < count; i++)
        numbers->items[i] = 0;
    numbers->count = count;
}

void added_record_reset(memory *owner, const skulk_record *shape, void *record) {
    EACH_FIELD(each, shape)
    if (each->type == SKULK_FIELD_NUMBERS)
        memory_free(owner, ((skulk_numbers *)((char *)record + each->offset))->items);
    if (shape->bytes > 0) memset(record, 0, shape->bytes);
    EACH_FIELD(each, shape)
    if (each->type != SKULK_FIELD_NUMBERS)
        record_read_some(NULL, NULL, (field[]){format_of(each), END_OF_FIELDS}, record);
}

/* Every field is written, so that a save keeps its meaning if an initial value is changed. */
void added_record_write(writer *out, const skulk_record *shape, const void *record) {
    EACH_FIELD(each, shape) {
        if (each->type != SKULK_FIELD_NUMBERS) {
            field formats[] = {format_of(each), END_OF_FIELDS};
            formats[0].required = true;
            record_write_fields(out, formats, record);
            continue;
        }
        const skulk_numbers *list = (const skulk_numbers *)((const char *)record + each->offset);
        write_table(out, each->name);
        for (int i = 0; i < list->count; i++)
            write_number(out, NULL, list->items[i]);
        write_end(out);
    }
}

static bool read_any_number(const reader *in, const value *v, double *out) {
    if (!value_is_numeric(v)) return value_fail(v, in->problem, "a number was expected");
    *out = value_number(v);
    return true;
}

static bool read_numbers(const reader *in, const value *list, skulk_numbers *out) {
    if (!expect_list(in, list)) return false;
    numbers_resize(in->memory, out, list->count);
    double *next = out->items;
    VALUE_EACH (entry, list)
        if (!read_any_number(in, entry, next++)) return false;
    return true;
}

bool added_state_read(const reader *in, const value *table, const skulk_record *shape,
                      void *record) {
    EACH_FIELD(each, shape) {
        const value *saved = value_get(table, each->name);
        void *member = (char *)record + each->offset;
        if (saved && !(each->type == SKULK_FIELD_NUMBERS ? read_numbers(in, saved, member)
                       : each->type == SKULK_FIELD_NUMBER
                           ? read_any_number(in, saved, member)
                           : field_read(in, saved, &(field){.kind = KINDS[each->type]}, member)))
            return false;
    }
    return true;
}

bool added_settings_read(const definitions *defined, const value *archetype, const char *section,
                         const skulk_record *shape, void *record) {
    field formats[MOST_FIELDS + 1] = {END_OF_FIELDS}, *next = formats;
    EACH_FIELD(each, shape) {
        *next = format_of(each);
        next->min = each->min;
        next++->max = each->max;
    }
    definitions_note(defined, archetype, section, formats, record);
    return record_read(&defined->in, value_get(archetype, section), formats, record);
}
