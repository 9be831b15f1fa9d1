/* Finds room for words on the stage, so that none cover each other. */
#ifndef SKULK_VIEWER_STAGE_LABELS_H
#define SKULK_VIEWER_STAGE_LABELS_H

#include "tools/viewer/ui/paint.h"

enum { MOST_LABELS = 512 };

typedef struct label_layout {
    rect frame;
    rect taken[MOST_LABELS];
    int count;
} label_layout;

/* Takes room, whether or not it is free. */
void labels_reserve(label_layout *layout, rect area);

/* Moves a box on by `step` until it is free, and takes that room. False if none of `tries` places
 * is both free and in the frame, at least in part. */
bool labels_place(label_layout *layout, rect *box, point step, int tries);

#endif
