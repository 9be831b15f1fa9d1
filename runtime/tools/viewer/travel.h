/* Moving about in time: seeking, markers, the loop, and how much of the timeline is in view. */
#ifndef SKULK_VIEWER_TRAVEL_H
#define SKULK_VIEWER_TRAVEL_H

#include "tools/viewer/ui/keys.h"

struct scene;

/* In ticks. */
typedef struct travel {
    bool bound; /* a seek is waiting, since a frame may ask for many */
    int goal;
    bool curious; /* the selected agent's reasons need simulating again */
    bool halted;  /* it was paused at the last look */
    bool scrubbing;
    int loop_from, loop_to; /* equal if there is no loop */
    double left, span;      /* of the timeline's view */
    float zoom;             /* what the wheel moves */
} travel;

/* False if the gesture is not about time. */
bool travel_act(struct scene *view, gesture asked);

/* Goes to the place that the viewer was asked to start at. */
void travel_begin(struct scene *view);

/* Carries out a waiting seek. True if there was one. */
bool travel_arrive(struct scene *view);

/* Call after each tick: it goes round the loop, or pauses where it should. */
void travel_pass(struct scene *view);

/* Whether a marker is shown, and can be jumped to. `agent` is the selected one's name, or NULL. */
bool travel_heeds(const skulk_marker *marker, const char *agent);

#endif
