/* The words that go with debug shapes: speech, vetoes and names. */
#ifndef SKULK_VIEWER_STAGE_CAPTIONS_H
#define SKULK_VIEWER_STAGE_CAPTIONS_H

#include "tools/viewer/stage/labels.h"
#include "tools/viewer/stage/overlays.h"

/* Those that matter most get first pick of the room that is left. */
void captions_draw(painter *out, const overlay *shown, label_layout *layout);

#endif
