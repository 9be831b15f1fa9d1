/* A playtest in a window, in real time. */
#ifndef SKULK_VIEWER_LIVE_H
#define SKULK_VIEWER_LIVE_H

#include "tools/viewer/playtest.h"

/* Plays until the window is closed or the time is up. Returns the exit status. */
int live_play(playtest *test);

#endif
