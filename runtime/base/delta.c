#include "base/delta.h"

#include "base/bits.h"

#include <string.h>

enum { SHORTEST_MATCH = 6, WORD = 8, INDEX_BITS = 15, RECENT_BITS = 13 };

/* The first bytes of a word, which are what a match must share. */
static uint64_t head_at(const uint8_t *start) {
    return load_bits(start) << 8 * (WORD - SHORTEST_MATCH);
}

static uint32_t hash_of(uint64_t head, int bits) {
    return (uint32_t)(head * 0x9e3779b97f4a7c15U >> (64 - bits));
}

void delta_base_set(delta_base *base, bytes text) {
    base->text.size = 0;
    write_raw(&base->text, text.start, text.size);
    memory_free(base->text.memory, base->index);
    base->index = NULL;
}

static void prepare(delta_base *base) {
    memory *owner = base->text.memory;
    if (!base->recent) base->recent = memory_alloc(owner, sizeof(uint32_t) << RECENT_BITS);
    memset(base->recent, 0, sizeof(uint32_t) << RECENT_BITS);
    if (base->index || base->text.size < WORD) return;
    base->index = memory_alloc(owner, sizeof(uint32_t) << INDEX_BITS);
    for (size_t at = 0; at + WORD <= base->text.size; at++)
        base->index[hash_of(head_at(base->text.bytes + at), INDEX_BITS)] = (uint32_t)at;
}

typedef struct match {
    size_t length, at;
    bool in_base;
} match;

static inline void try_match(match *best, bytes source, size_t at, bytes wanted, bool in_base) {
    if (source.size < WORD || at > source.size - WORD ||
        head_at(source.start + at) != head_at(wanted.start))
        return;
    size_t most = wanted.size < source.size - at ? wanted.size : source.size - at, length = 0;
    uint64_t unlike = 0;
    while (length + WORD <= most &&
           !(unlike = load_bits(source.start + at + length) ^ load_bits(wanted.start + length)))
        length += WORD;
    if (unlike) length += (size_t)lowest_bit(unlike) / 8;
    if (length > best->length) *best = (match){length, at, in_base};
}

static uint64_t zigzag(int64_t number) {
    return number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
}

void delta_pack(delta_base *base, bytes text, writer *out) {
    prepare(base);
    write_varint(out, text.size);
    bytes known = bytes_of(&base->text);
    size_t packed = 0; /* how much of the text is written */
    int64_t lead = 0;  /* how far ahead in the base the latest piece of it lay */
    for (size_t at = 0; at + WORD <= text.size;) {
        bytes rest = {text.start + at, text.size - at};
        match best = {0};
        try_match(&best, known, (size_t)((int64_t)at + lead), rest, true);
        uint64_t head = head_at(rest.start);
        uint32_t *recent = &base->recent[hash_of(head, RECENT_BITS)];
        if (*recent < at) try_match(&best, text, *recent, rest, false);
        *recent = (uint32_t)at;
        if (base->index && best.length == 0)
            try_match(&best, known, base->index[hash_of(head, INDEX_BITS)], rest, true);
        if (best.length < SHORTEST_MATCH) {
            at++;
            continue;
        }
        write_varint(out, at - packed);
        write_raw(out, text.start + packed, at - packed);
        write_varint(out, best.length << 1 | best.in_base);
        int64_t ahead = (int64_t)best.at - (int64_t)at;
        write_varint(out, best.in_base ? zigzag(ahead - lead) : (uint64_t)-ahead);
        if (best.in_base) lead = ahead;
        packed = at += best.length;
    }
    write_varint(out, text.size - packed);
    if (packed < text.size) write_raw(out, text.start + packed, text.size - packed);
}

static bool unpack_match(bytes base, bytes *packed, uint64_t room, uint64_t *lead, writer *out) {
    uint64_t code, place;
    if (!bytes_take_varint(packed, &code) || !bytes_take_varint(packed, &place)) return false;
    uint64_t length = code >> 1;
    if (length == 0 || length > room) return false;
    if (code & 1) {
        *lead += place & 1 ? ~(place >> 1) : place >> 1;
        uint64_t at = out->size + *lead;
        if (at > base.size || length > base.size - at) return false;
        write_raw(out, base.start + at, length);
        return true;
    }
    if (place == 0 || place > out->size) return false;
    uint8_t *to = writer_claim(out, length);
    for (const uint8_t *from = to - place, *end = from + length; from < end;) /* it may overlap */
        *to++ = *from++;
    return true;
}

bool delta_unpack(bytes base, bytes packed, size_t most, writer *out) {
    uint64_t size, length, lead = 0;
    out->size = 0;
    if (!bytes_take_varint(&packed, &size) || size > most) return false;
    for (bytes literal;;) {
        if (!bytes_take_varint(&packed, &length) || length > size - out->size ||
            !bytes_take(&packed, length, &literal))
            return false;
        write_raw(out, literal.start, literal.size);
        if (out->size == size) return packed.size == 0;
        if (!unpack_match(base, &packed, size - out->size, &lead, out)) return false;
    }
}
