/* Saves, and the hash of the state. docs/reference/formats.md specifies the bytes. */
#ifndef SKULK_SIM_SAVE_H
#define SKULK_SIM_SAVE_H

#include "base/bytes.h"
#include "sim/sim.h"

#define SAVE_MAGIC "SKULKSAV"

/* Replaces what `out` holds. Fails if the scripts hold data that a save cannot. */
bool save_write(sim *s, writer *out, problem *failure);

/* The same with no header and no checksum, for a keyframe. */
bool save_write_bare(sim *s, writer *out);

/* Uses `scratch` for the bytes that it hashes. */
uint64_t save_hash(sim *s, writer *scratch);

typedef struct save_contents {
    const char *difficulty;
    uint64_t scripts; /* the digest of those it was made under */
    const value *state;
    bool lenient; /* pass over the systems that the world lacks */
} save_contents;

/* Checks and decodes a save. `contents` points into the bytes and into `pool`. */
bool save_open(arena *pool, bytes save, save_contents *contents, problem *out);
bool save_open_bare(arena *pool, bytes save, save_contents *contents, problem *out);

/* Into a sim that has its scripts and nothing else. After a failure it can only be thrown away. */
bool save_restore(sim *s, const save_contents *contents, problem *out);

#endif
