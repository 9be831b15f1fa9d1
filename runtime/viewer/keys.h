/* What each key does. The controls, the help page and every hint are made from this one table. */
#ifndef SKULK_VIEWER_KEYS_H
#define SKULK_VIEWER_KEYS_H

#include <SDL.h>

#include "viewer/layers.h"

typedef enum action {
    ACTION_NONE,
    ACTION_UP,
    ACTION_LEFT,
    ACTION_DOWN,
    ACTION_RIGHT,
    ACTION_SPRINT,
    ACTION_CROUCH,
    ACTION_TOGGLE_CROUCH,
    ACTION_THROW,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_RESTART,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_FOLLOW,
    ACTION_FIT,
    ACTION_NEXT_AGENT,
    ACTION_DISMISS,
    ACTION_HELP,
    ACTION_SCREENSHOT,
    ACTION_LAYER /* and those after it: one for each of LAYER_SWITCHES */
} action;

/* A key is known by its symbol, or else by its place on the keyboard, whatever the layout. A
 * trigger with neither stands for a mouse gesture. */
typedef struct trigger {
    action does;
    const char *cap; /* how it is written; NULL for one that goes without saying */
    SDL_Keycode symbol;
    SDL_Scancode place;
} trigger;

enum { MOST_TRIGGERS = 10 };

typedef struct binding {
    const char *heading; /* starts a section of the help page */
    const char *meaning;
    const char *hint; /* a word for the few that are shown at the start */
    trigger triggers[MOST_TRIGGERS];
} binding;

extern const binding BINDINGS[];
extern const int BINDING_COUNT;

action keys_action(SDL_Keysym key);

/* A bit for each action before ACTION_LAYER that has a key down now. */
unsigned keys_held(void);

/* How an action's first key is written. */
const char *keys_cap(action wanted);

#endif
