#include "world/event.h"

enum { ALWAYS_KEPT = 256 };

void event_list_add(event_list *list, event e, const void *data) {
    e.data_offset = (int)list->data.size;
    write_raw(&list->data, data, (size_t)e.data_size);
    array_push(list->data.memory, &list->events, e);
}

void event_list_clear(event_list *list) {
    int room = list->events.capacity;
    if (room > ALWAYS_KEPT && list->events.count < room / 8 && room / 2 > list->room_given_up) {
        list->room_given_up = room;
        array_free(list->data.memory, &list->events);
    }
    list->events.count = 0;
    list->data.size = 0;
}

const value *event_data(const event_list *list, const event *e, arena *pool) {
    if (e->data_size == 0) return NULL;
    return value_decode(pool, list->data.bytes + e->data_offset, (size_t)e->data_size);
}

static const field EVENT_FIELDS[] = {
    FIELD(event, kind, FIELD_NAME, .required = true),
    FIELD(event, detail, FIELD_NAME),
    FIELD(event, agent, FIELD_AGENT),
    FIELD(event, other, FIELD_AGENT),
    FIELD(event, at, FIELD_PLACE),
    FIELD(event, amount, FIELD_NUMBER),
    END_OF_FIELDS,
};

void event_list_save(const event_list *list, writer *out, const char *key) {
    write_table(out, key);
    ARRAY_EACH (const event, e, &list->events) {
        write_table(out, NULL);
        record_write_fields(out, EVENT_FIELDS, e);
        if (e->data_size > 0)
            write_bytes(out, "data", list->data.bytes + e->data_offset, (size_t)e->data_size);
        write_end(out);
    }
    write_end(out);
}

bool event_list_load(event_list *list, const reader *in, const value *saved) {
    VALUE_EACH (entry, saved) {
        event e = {0};
        if (!record_read_some(in, entry, EVENT_FIELDS, &e)) return false;
        const value *data = value_get(entry, "data");
        bool has_data = value_is(data, VALUE_STRING);
        e.data_size = has_data ? (int)data->size : 0;
        event_list_add(list, e, has_data ? data->text : NULL);
    }
    return true;
}
