#include "base/writer.h"

#include "base/compiler.h"

#include <string.h>

void writer_grow(writer *out, size_t size) {
    size_t capacity = out->size + size + out->size / 2 + 256;
    out->bytes = memory_resize(out->memory, out->bytes, capacity);
    out->capacity = capacity;
}

static void write_tag(writer *out, const char *key, tag kind) {
    size_t size = key ? strlen(key) + 1 : 0;
    uint8_t *start = writer_claim(out, 1 + size);
    *start = (uint8_t)(key ? kind | TAG_NAMED : kind);
    if (key) memcpy(start + 1, key, size);
}

/* Small negative numbers stay short: 0, -1, 1, -2... become 0, 1, 2, 3... */
static void write_signed(writer *out, const char *key, tag kind, int64_t integer) {
    write_tag(out, key, kind);
    write_varint(out, integer < 0 ? ~((uint64_t)integer << 1) : (uint64_t)integer << 1);
}

void write_bool(writer *out, const char *key, bool truth) {
    write_tag(out, key, truth ? TAG_TRUE : TAG_FALSE);
}

void write_integer(writer *out, const char *key, int64_t integer) {
    write_signed(out, key, TAG_INTEGER, integer);
}

void write_number(writer *out, const char *key, double number) {
    /* CPUs disagree on the sign and payload of a NaN, so all are written alike. */
    uint64_t bits = 0x7ff8000000000000U;
    if (number == number) memcpy(&bits, &number, sizeof bits);
    write_tag(out, key, TAG_NUMBER);
    uint8_t *bytes = writer_claim(out, 8);
    UNROLLED
    for (int i = 0; i < 8; i++)
        bytes[i] = (uint8_t)(bits >> (8 * i));
}

void write_bytes(writer *out, const char *key, const void *bytes, size_t size) {
    write_tag(out, key, TAG_STRING);
    write_varint(out, size);
    write_raw(out, bytes, size);
    *writer_claim(out, 1) = 0; /* so that a reader can use the text where it lies */
}

void write_string(writer *out, const char *key, const char *text) {
    if (text) write_bytes(out, key, text, strlen(text));
}

void write_agent(writer *out, const char *key, uint32_t id) {
    if (id) write_signed(out, key, TAG_AGENT, id);
}

void write_shared(writer *out, const char *key, int64_t table) {
    write_signed(out, key, TAG_SHARED, table);
}

void write_function(writer *out, const char *key, int reference) {
    write_signed(out, key, TAG_FUNCTION, reference);
}

void write_table(writer *out, const char *key) {
    write_tag(out, key, TAG_TABLE);
}

void write_end(writer *out) {
    write_tag(out, NULL, TAG_END);
}

void write_key(writer *out) {
    write_tag(out, NULL, TAG_KEY);
}

void writer_free(writer *out) {
    memory_free(out->memory, out->bytes);
    *out = (writer){.memory = out->memory};
}
