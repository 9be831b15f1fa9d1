/* Saves, and the hash of the state. docs/formats.md specifies the bytes. */
#ifndef SKULK_SIM_SAVE_H
#define SKULK_SIM_SAVE_H

#include "sim/sim.h"

/* Replaces what `out` holds. Fails if the scripts hold data that a save cannot. */
bool save_write(sim *s, writer *out, problem *failure);

/* Uses `scratch` for the bytes that it hashes. */
uint64_t save_hash(sim *s, writer *scratch);

typedef struct save_contents {
    const char *difficulty;
    uint64_t scripts; /* the digest of those it was made under */
    const value *state;
} save_contents;

/* Checks and decodes a save. `contents` points into the bytes and into `pool`. */
bool save_open(arena *pool, const void *bytes, size_t size, save_contents *contents, problem *out);

/* Into a sim that has its scripts and nothing else. After a failure it can only be thrown away. */
bool save_restore(sim *s, const save_contents *contents, problem *out);

#endif
