/* A rough and generous outline of an angle of view, which sifts a crowd with no root or branch.
 * Whoever it drops is certainly out of view; the rest still need the exact test. */
#ifndef SKULK_SENSES_SIGHT_SIEVE_H
#define SKULK_SENSES_SIGHT_SIEVE_H

#include "base/curve.h"
#include "world/spatial.h"

enum { SIEVE_RINGS = 32 };

/* The rings are of equal area, and the last has no end. */
typedef struct sight_sieve {
    double rings_per_square;   /* of the distance */
    double least[SIEVE_RINGS]; /* the cosine of the widest half angle in each, times its own size */
} sight_sieve;

/* `angle` is the whole angle of view by distance. */
sight_sieve sight_sieve_for(const curve *angle, double range);

/* `scale` stretches the distances, and `gaze` is a unit vector. */
static inline bool sight_sieve_passes(const sight_sieve *sieve, double scale, vec2 offset,
                                      vec2 gaze) {
    double rings_per_square = sieve->rings_per_square / max_of(scale * scale, 1e-100);
    double squared = vec2_dot(offset, offset), ahead = vec2_dot(offset, gaze);
    int ring = (int)min_of(squared * rings_per_square, SIEVE_RINGS - 1);
    return ahead * fabs(ahead) >= sieve->least[ring] * squared;
}

/* Keeps those that pass. */
void sight_sieve_apply(const sight_sieve *sieve, double scale, place eye, vec2 gaze,
                       neighbour_list *near);

#endif
