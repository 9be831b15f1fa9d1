/* Seeded random streams (SplitMix64). Each agent draws from its own. */
#ifndef SKULK_BASE_RANDOM_H
#define SKULK_BASE_RANDOM_H

#include <stdint.h>

typedef struct random_stream {
    uint64_t state;
} random_stream;

static inline uint64_t random_bits(random_stream *stream) {
    uint64_t z = stream->state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* Streams of one seed with different keys are unrelated. */
static inline random_stream random_seeded(uint64_t seed, uint64_t key) {
    random_stream stream = {seed};
    stream.state = random_bits(&stream) ^ key;
    return (random_stream){random_bits(&stream)};
}

/* In [0, 1). */
static inline double random_unit(random_stream *stream) {
    return (double)(random_bits(stream) >> 11) * 0x1p-53;
}

static inline double random_between(random_stream *stream, double low, double high) {
    return low + (high - low) * random_unit(stream);
}

/* In [0, count). */
static inline int random_below(random_stream *stream, int count) {
    return (int)(((random_bits(stream) >> 32) * (uint64_t)count) >> 32);
}

#endif
