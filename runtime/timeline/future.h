/* What the old run went on to do, from where a branch left it: commands to play again, and a record
 * to compare with. */
#ifndef SKULK_TIMELINE_FUTURE_H
#define SKULK_TIMELINE_FUTURE_H

#include "timeline/track.h"

typedef struct future {
    int since, until;
    writer commands; /* a log, with no reloads */
    size_t done;     /* the bytes of it that have had their turn */
    writer track;
    ARRAY(uint32_t) digests; /* of each tick after `since` */
    int departed;            /* the first tick that differed; 0 while none has */
    name departer;           /* somebody who differed at the next frame of the track; or NULL */
} future;

/* Takes over what a history holds after a tick, in front of whatever future there was. */
void future_take(future *old, history *h, int tick, bool settled);
void future_forget(future *old, memory *owner);

/* The next command, if it is due after this tick. It lasts until the future next changes. */
bool future_next(future *old, int tick, bytes *command);

/* Drops the commands still to come for which `drop` says so. */
void future_filter(future *old, bool (*drop)(void *context, bytes command), void *context);

/* Compares the tick just simulated. True if it is the first to differ. */
bool future_compare(future *old, const history *h, const sim *s, uint32_t digest, ghost_list *room);

#endif
