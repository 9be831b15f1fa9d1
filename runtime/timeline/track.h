/* What can be shown of a run without simulating it: everybody's pose and skill, ten times a second.
 * docs/reference/formats.md specifies the bytes. */
#ifndef SKULK_TIMELINE_TRACK_H
#define SKULK_TIMELINE_TRACK_H

#include "sim/sim.h"
#include "timeline/history.h"

enum { TRACK_TICKS = 6 };

/* Facings are rounded down to a multiple of this. */
#define TRACK_TURN (360.0 / 256)

typedef ARRAY(skulk_ghost) ghost_list;

/* Of what an observer would see in this tick: where everybody is, how hurt, and in what skill. */
uint32_t track_digest(const sim *s);

/* Appends a frame for this tick. */
void track_add_frame(history *h, const sim *s, writer *track);

/* The frames of a track that are later than a tick. */
bytes track_after(bytes track, int tick);

/* Whether it is whole frames, in order, from after one tick up to another, of names that exist. */
bool track_is_sound(const history *h, bytes track, int after, int last);

/* Replaces `found` with the poses at a tick, between two frames. None if the track ends earlier. */
void track_poses(const history *h, bytes track, int tick, ghost_list *found);

#endif
