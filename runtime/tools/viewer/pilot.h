/* Turns what a person is pressing into the player's input. */
#ifndef SKULK_VIEWER_PILOT_H
#define SKULK_VIEWER_PILOT_H

#include "tools/viewer/playtest.h"
#include "tools/viewer/ui/keys.h"
#include "tools/viewer/ui/paint.h"

/* What all the devices together say at one moment. */
typedef struct grip {
    action_set down;
    point stick;   /* adds to the keys that move */
    bool pointing; /* there is a place to aim at... */
    bool steering; /* ...and the player is to face it even when doing nothing else */
    skulk_place at;
} grip;

typedef struct pilot {
    action_set pressed; /* since the last tick, so that no quick tap is lost */
    bool marked;        /* one of those was an aimed action, such as a shot at `mark` */
    skulk_place mark;
    action_set toggled;
    int held_ticks[MOST_BUTTONS]; /* of those that repeat */
    grip sent;                    /* what `agent` holds now */
    skulk_agent agent;
} pilot;

/* An aimed action goes to `aim` (which may be NULL), however long the next tick is in coming. */
void pilot_press(pilot *hands, action pressed, const skulk_place *aim);

/* Call before each tick. Every input is a command in the world's history, so one is sent only
 * when it differs from the last. During
 * a replay nothing is sent, until a press takes over or the recorded inputs run out. */
void pilot_drive(pilot *hands, grip now, playtest *test, skulk_agent agent);

#endif
