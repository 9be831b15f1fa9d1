/* The markers that the timeline shows. A large cast leaves millions, nearly all of them somebody
 * else's or on top of each other, so each is sifted once and not in every frame. */
#ifndef SKULK_VIEWER_MARKER_DIGEST_H
#define SKULK_VIEWER_MARKER_DIGEST_H

#include "skulk/tools.h"

/* All zero to begin with. */
typedef struct marker_digest {
    skulk_marker *markers; /* in order of tick */
    int count, capacity;
    const char *agent; /* whom it was made for */
    int sifted, edits; /* how many of the world's it has seen, and as of which `marker_edits` */
} marker_digest;

/* `agent` is the selected one's name, as the world gives it, or NULL. */
void marker_digest_update(marker_digest *digest, const skulk_world *world, const char *agent);

/* Leaves it empty, and ready for another world. */
void marker_digest_free(marker_digest *digest);

#endif
