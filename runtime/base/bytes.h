/* Runs of bytes, and reading through one safely. */
#ifndef SKULK_BASE_BYTES_H
#define SKULK_BASE_BYTES_H

#include "base/writer.h"

typedef struct bytes {
    const uint8_t *start;
    size_t size;
} bytes;

static inline bytes bytes_of(const writer *out) {
    return (bytes){out->bytes, out->size};
}

/* Each takes something off the front of a run. If there is too little, it gives false. */
static inline bool bytes_take(bytes *from, uint64_t size, bytes *taken) {
    if (size > from->size) return false;
    *taken = (bytes){from->start, (size_t)size};
    if (size > 0) *from = (bytes){from->start + size, from->size - (size_t)size};
    return true;
}

static inline bool bytes_take_varint(bytes *from, uint64_t *bits) {
    bytes one;
    *bits = 0;
    for (int shift = 0; shift < 64 && bytes_take(from, 1, &one); shift += 7) {
        *bits |= (uint64_t)(*one.start & 0x7f) << shift;
        if (*one.start < 0x80) return true;
    }
    return false;
}

/* A whole number of `size` bytes, the lowest first. */
static inline uint64_t bytes_number(const uint8_t *start, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint64_t)start[i] << (8 * i);
    return number;
}

static inline void write_fixed(writer *out, uint64_t number, int size) {
    uint8_t *start = writer_claim(out, (size_t)size);
    for (int i = 0; i < size; i++)
        start[i] = (uint8_t)(number >> (8 * i));
}

#endif
