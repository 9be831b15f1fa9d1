/* The player's buttons. Gives each one of inputs.lua an action, and its rows among the bindings. */
#ifndef SKULK_VIEWER_UI_BUTTONS_H
#define SKULK_VIEWER_UI_BUTTONS_H

#include "tools/viewer/ui/keys.h"

/* Whoever is told of a key that cannot be bound; or with `mild`, of one that has newly been taken
 * from the viewer. */
typedef struct button_critic {
    void (*tell)(void *user, const char *message, bool mild);
    void *user;
} button_critic;

/* Replaces the buttons. Of two that ask for one key, the later gets it. A button keeps its action
 * from one call to the next. Like the keymap, they are the whole program's. */
void buttons_bind(const skulk_button *list, int count, button_critic critic);

/* Those that are bound now, with a bit for each one's action. */
typedef struct button_sets {
    action_set all, held, repeating, aimed, toggled;
    action_set on_modifiers; /* whose key is Shift or Ctrl */
} button_sets;

const button_sets *buttons_sets(void);

/* Its name in inputs.lua. */
const char *buttons_name(action button);

#endif
