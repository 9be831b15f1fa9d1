/* Turns what a person is pressing into the player's input. */
#ifndef SKULK_VIEWER_PILOT_H
#define SKULK_VIEWER_PILOT_H

#include "tools/viewer/playtest.h"
#include "tools/viewer/ui/keys.h"
#include "tools/viewer/ui/paint.h"

/* What all the devices together say at one moment. */
typedef struct grip {
    unsigned down; /* a bit an action */
    point stick;   /* adds to the keys that move */
    bool pointing; /* there is a place to aim at... */
    bool steering; /* ...and the player is to face it even when doing nothing else */
    skulk_place at;
} grip;

typedef struct pilot {
    unsigned pressed; /* a bit an action since the last tick, so that no quick tap is lost */
    bool marked;      /* one of those was a shot or a throw, aimed at `mark` */
    skulk_place mark;
    bool crouched;  /* by the toggle */
    int fire_ticks; /* for which fire has been held */
    grip sent;      /* what `agent` holds now */
    skulk_agent agent;
} pilot;

/* A shot or a throw goes to `aim` (which may be NULL), however long the next tick is in coming. */
void pilot_press(pilot *hands, action pressed, const skulk_place *aim);

/* Call before each tick. Every input is a command in the world's history, so one is sent only
 * when it differs from the last. A button that inputs.lua lacks is left out, with a notice. During
 * a replay nothing is sent, until a press takes over or the recorded inputs run out. */
void pilot_drive(pilot *hands, grip now, playtest *test, skulk_agent agent);

#endif
