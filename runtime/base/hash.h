/* A 64-bit hash of bytes (FNV-1a), for checksums and tables. It resists accidents, not attacks. */
#ifndef SKULK_BASE_HASH_H
#define SKULK_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define HASH_START 0xcbf29ce484222325U

/* Continues `hash`, which is HASH_START or an earlier result. */
static inline uint64_t hash_bytes(uint64_t hash, const void *start, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)start)[i]) * 0x100000001b3U;
    return hash;
}

#endif
