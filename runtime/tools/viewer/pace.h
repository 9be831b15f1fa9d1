/* Whether ticks keep up with real time, and what gives way when they cannot. Times are in seconds
 * of real time. */
#ifndef SKULK_VIEWER_PACE_H
#define SKULK_VIEWER_PACE_H

#include <stdbool.h>

/* All zero to begin with. */
typedef struct pace {
    double tick_cost; /* lately */
    bool slow;        /* the world is well short of the speed that was asked for... */
    double speed;     /* ...and goes at this many times real time */

    double elapsed, asked; /* since those two were worked out; the second is in ticks */
    int ticks;
    double latest_cost;
    double hands_on; /* for this much longer, somebody is taken to be moving the camera */
} pace;

void pace_note_tick(pace *rate, double cost);

/* `speed` is what was asked for during the frame: 0 if time stood still. */
void pace_note_frame(pace *rate, double seconds, double speed);

void pace_note_camera_move(pace *rate);

/* A frame cannot be drawn in the middle of a tick, so long ticks wait while the camera is moved. */
bool pace_gives_way(const pace *rate);

/* Whether simulating the present again, from the latest keyframe, would not freeze the window. */
bool pace_affords_recall(const pace *rate);

#endif
