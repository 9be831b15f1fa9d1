/* Gamepads, plugged in at any time. Whichever was touched last is the one that plays. */
#ifndef SKULK_VIEWER_UI_GAMEPAD_H
#define SKULK_VIEWER_UI_GAMEPAD_H

#include "tools/viewer/ui/keys.h"
#include "tools/viewer/ui/notices.h"
#include "tools/viewer/ui/paint.h"

typedef struct gamepad {
    SDL_GameController *active; /* may be NULL; SDL_Quit() closes them all */
    unsigned pulled;            /* a bit for each axis that is a trigger past its threshold */
} gamepad;

typedef struct gamepad_state {
    point move, aim; /* no longer than 1, and exactly 0 within the dead zone */
    action_set held; /* as from keys_held() */
} gamepad_state;

/* Opens and closes gamepads as they come and go, and says so. */
void gamepad_plug(gamepad *pad, const SDL_ControllerDeviceEvent *change, notices *board);

/* Whether a button or axis event is more than a release or a worn stick's tremor. If it is,
 * `pressed` is its action, which may be none. */
bool gamepad_touch(gamepad *pad, const SDL_Event *event, action *pressed);

gamepad_state gamepad_read(const gamepad *pad);

/* Whether an event is only the trembling of a stick that nobody holds. */
bool gamepad_is_noise(const SDL_Event *event);

#endif
