/* Turns keys into the player's input. */
#ifndef SKULK_VIEWER_PILOT_H
#define SKULK_VIEWER_PILOT_H

#include "skulk/tools.h"
#include "viewer/keys.h"

typedef struct pilot {
    unsigned pressed; /* a bit an action since the last tick, so that no quick tap is lost */
    bool crouched;    /* by the toggle */
    skulk_point aim;
    unsigned sent; /* what `agent` holds now */
    skulk_agent agent;
} pilot;

/* `cursor` is where in the world a throw goes. */
void pilot_press(pilot *hands, action pressed, skulk_point cursor);

/* Call before each tick. Every input is a command in the world's history, so one is sent only
 * when it differs from the last. */
void pilot_drive(pilot *hands, skulk_world *world, skulk_agent agent);

#endif
