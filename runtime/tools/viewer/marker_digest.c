#include "tools/viewer/marker_digest.h"

#include <stdlib.h>
#include <string.h>

#include "tools/viewer/travel.h"

/* Whether there is one of its kind at its tick already. */
static bool is_covered(const marker_digest *digest, const skulk_marker *marker) {
    for (int i = digest->count - 1; i >= 0 && digest->markers[i].tick == marker->tick; i--)
        if (digest->markers[i].kind == marker->kind) return true;
    return false;
}

static bool is_wanted(const marker_digest *digest, const skulk_marker *marker) {
    if (!travel_heeds(marker, digest->agent)) return false;
    bool own = digest->agent && marker->agent && strcmp(marker->agent, digest->agent) == 0;
    return own || !is_covered(digest, marker);
}

static bool make_room(marker_digest *digest) {
    if (digest->count < digest->capacity) return true;
    int capacity = 2 * digest->capacity + 64;
    skulk_marker *grown = realloc(digest->markers, (size_t)capacity * sizeof *grown);
    if (!grown) return false;
    digest->markers = grown;
    digest->capacity = capacity;
    return true;
}

void marker_digest_update(marker_digest *digest, const skulk_world *world, const char *agent) {
    skulk_timeline line = {0};
    skulk_world_timeline(world, &line);
    if (agent != digest->agent || line.marker_edits != digest->edits)
        digest->count = digest->sifted = 0;
    digest->agent = agent;
    digest->edits = line.marker_edits;

    int count;
    const skulk_marker *all = skulk_world_markers(world, &count);
    for (; digest->sifted < count && make_room(digest); digest->sifted++)
        if (is_wanted(digest, &all[digest->sifted]))
            digest->markers[digest->count++] = all[digest->sifted];
}

void marker_digest_free(marker_digest *digest) {
    free(digest->markers);
    *digest = (marker_digest){0};
}
