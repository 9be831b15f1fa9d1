#include "timeline/thinning.h"

#include <string.h>

/* Tracks, and markers, may each take one part in this many of a history that is full. */
enum { SHARES = 5, SPARED = 2 };

/* A gap between keyframes takes as long to seek into as to simulate. Beyond this, forget instead.
 */
enum { LONGEST_GAP = 2 * 60 * SKULK_TICKS_PER_SECOND };

void stretch_free(stretch *part) {
    writer_free(&part->keyframe);
    writer_free(&part->commands);
    writer_free(&part->track);
}

static bool drop_oldest_track(history *h) {
    size_t total = 0;
    stretch *oldest = NULL;
    for (int i = h->stretches.count - 1 - SPARED; i >= 0; i--) {
        total += h->stretches.items[i].track.capacity;
        if (h->stretches.items[i].track.capacity) oldest = &h->stretches.items[i];
    }
    if (!oldest || total <= h->limit / SHARES) return false;
    writer_free(&oldest->track);
    return true;
}

/* Of the older half, keeps only the rare kinds. */
static bool drop_common_markers(history *h) {
    if ((size_t)h->markers.capacity * sizeof(skulk_marker) <= h->limit / SHARES) return false;
    int kept = 0, count = h->markers.count;
    for (int i = 0; i < count; i++)
        if (i >= count / 2 || h->markers.items[i].kind > SKULK_MARK_SHOT)
            h->markers.items[kept++] = h->markers.items[i];
    if (kept == count) return false;
    h->markers.items =
        memory_resize(h->memory, h->markers.items, (size_t)kept * sizeof(skulk_marker));
    h->markers.count = h->markers.capacity = kept;
    h->marker_edits++;
    return true;
}

/* Drops the one that leaves the smallest gap for its age, so that the recent past stays quick. */
static bool drop_keyframe(history *h) {
    stretch *before = h->stretches.items, *middle = NULL, *chosen = NULL;
    double least = 0;
    for (stretch *each = before + 1; each < history_open(h); each++) {
        if (each->keyframe.size == 0) continue;
        int gap = each->tick - before->tick;
        double worth = middle ? (double)gap / (h->last - middle->tick) : 0;
        if (middle && gap <= LONGEST_GAP && (!chosen || worth < least)) {
            chosen = middle;
            least = worth;
        }
        if (middle) before = middle;
        middle = each;
    }
    if (chosen) writer_free(&chosen->keyframe);
    return chosen != NULL;
}

/* Forgets all before the second keyframe. */
static bool drop_beginning(history *h) {
    int count = 1;
    while (count <= h->stretches.count - SPARED && h->stretches.items[count].keyframe.size == 0)
        count++;
    if (count > h->stretches.count - SPARED) return false;
    int first = h->stretches.items[count].tick, ticks = first - history_first(h), kept = 0;
    for (int i = 0; i < count; i++)
        stretch_free(&h->stretches.items[i]);
    h->stretches.count -= count;
    memmove(h->stretches.items, h->stretches.items + count,
            (size_t)h->stretches.count * sizeof(stretch));
    h->digests.count -= ticks;
    memmove(h->digests.items, h->digests.items + ticks,
            (size_t)h->digests.count * sizeof(uint32_t));
    ARRAY_EACH (const skulk_marker, each, &h->markers)
        if (each->tick >= first) h->markers.items[kept++] = *each;
    h->markers.count = kept;
    h->marker_edits++;
    return true;
}

void history_thin(history *h) {
    if (h->limit == SIZE_MAX) return;
    /* An array of markers or digests may double before the next keyframe. */
    size_t spare = h->limit / 16 + (size_t)h->markers.capacity * sizeof(skulk_marker) +
                   (size_t)h->digests.capacity * sizeof(uint32_t);
    while (history_size(h) + spare > h->limit)
        if (!drop_oldest_track(h) && !drop_common_markers(h) && !drop_keyframe(h) &&
            !drop_beginning(h))
            return;
}
