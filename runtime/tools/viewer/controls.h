/* What the keyboard, the mouse and the gamepad do. */
#ifndef SKULK_VIEWER_CONTROLS_H
#define SKULK_VIEWER_CONTROLS_H

#include "tools/viewer/pilot.h"
#include "tools/viewer/scene.h"
#include "tools/viewer/ui/gamepad.h"

typedef struct controls {
    scene *view;
    pilot hands;
    gamepad pad;
    bool raised, firing;    /* the right button is aiming; the left went down meanwhile */
    bool grabbed, dragging; /* a press on the stage is a click until it has moved a little */
    point grabbed_at;
    skulk_agent grabbed_agent; /* who was under the press; a drag carries it instead of the view */
    bool key_spent; /* the last event was a key that gave a command, so its text is not typed */

    /* Requests, which whoever runs the loop carries out and clears before the next event. */
    action reopen;              /* a restart, a quick load, or opening... */
    char file[SKULK_PATH_ROOM]; /* ...this */
    bool step, screenshot, quit;
} controls;

/* Call these once the window is open, and before it closes. */
void controls_attach(controls *input);
void controls_detach(controls *input);

/* `points_per_unit` converts the mouse's coordinates. */
void controls_handle(controls *input, const SDL_Event *event, float points_per_unit);

/* Call after a frame's events, to tell the scene how the player is aiming, the editor where the
 * mouse has got to, and SDL whether anything is being typed. */
void controls_settle(controls *input);

/* Carries out a waiting seek, and has the pilot forget what it sent at another time. */
void controls_arrive(controls *input);

grip controls_grip(const controls *input);

#endif
