/* What each key and gamepad button does. The controls, the menus, the help page and every hint are
 * made from this one table. */
#ifndef SKULK_VIEWER_UI_KEYS_H
#define SKULK_VIEWER_UI_KEYS_H

#include <SDL.h>
#include <stdbool.h>

#include "skulk/tools.h"

enum { MOST_BUTTONS = 56 };

typedef enum action {
    ACTION_NONE,
    ACTION_UP,
    ACTION_LEFT,
    ACTION_DOWN,
    ACTION_RIGHT,
    ACTION_BUTTON,                 /* and those after it: one for each button of inputs.lua */
    ACTION_SPRINT = ACTION_BUTTON, /* the viewer knows these few by name */
    ACTION_CROUCH,
    ACTION_AIM,
    ACTION_FIRE,
    ACTION_RELOAD,
    ACTION_CLIMB,
    ACTION_OTHER_BUTTON,
    ACTION_TOGGLE = ACTION_BUTTON + MOST_BUTTONS, /* and one after it for each button again */

    ACTION_PAUSE = ACTION_TOGGLE + MOST_BUTTONS,
    ACTION_STEP,
    ACTION_SLOWER,
    ACTION_FASTER,
    ACTION_RESTART,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_FOLLOW,
    ACTION_FIT,
    ACTION_STOREY_UP,
    ACTION_STOREY_DOWN,
    ACTION_SHOW_STOREY,
    ACTION_NEXT_AGENT,
    ACTION_DISMISS,
    ACTION_HELP,
    ACTION_SCREENSHOT,
    ACTION_QUIT,
    ACTION_MENU,
    ACTION_PICK,

    ACTION_STEP_BACK,
    ACTION_REWIND,
    ACTION_PREVIOUS_MARKER,
    ACTION_NEXT_MARKER,
    ACTION_BEGINNING,
    ACTION_END,
    ACTION_SCRUB,
    ACTION_LOOP,
    ACTION_MARK_LOOP,
    ACTION_PAUSE_ON,

    ACTION_NOTE,
    ACTION_CONSOLE,
    ACTION_OPEN,
    ACTION_SET_KEY,
    ACTION_NOISE,
    ACTION_SPAWN,
    ACTION_START_HERE,
    ACTION_INVISIBLE,
    ACTION_INVULNERABLE,
    ACTION_FORCE,
    ACTION_TUNE,

    ACTION_PLAYERS_VIEW,
    ACTION_NEXT_PAGE,
    ACTION_SHOW_PAGE,
    ACTION_SHOW_PARAMS,
    ACTION_SHOW_AGENTS,
    ACTION_SHOW_LEVEL,
    ACTION_SELECT,

    ACTION_QUICK_SAVE,
    ACTION_QUICK_LOAD,
    ACTION_WRITE_TUNING,
    ACTION_WRITE_SCENARIO,
    ACTION_WRITE_RECORDING,

    ACTION_EDIT,
    ACTION_NEXT_CHOICE,
    ACTION_CHOOSE,
    ACTION_NEXT_SHAPE,
    ACTION_BRUSH,
    ACTION_ADD_CHARACTER,
    ACTION_GROW,
    ACTION_FIRST_FIELD,
    ACTION_OPEN_FIELD,
    ACTION_CLEAR_FIELD,
    ACTION_SUGGEST,
    ACTION_DELETE,
    ACTION_DELETE_SUBJECT,
    ACTION_ADD_STOREY,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_PASTE,
    ACTION_SAVE_LEVEL,
    ACTION_SAVE_AND_QUIT,
    ACTION_DISCARD_AND_QUIT,
    ACTION_TOOL, /* and those after it: one for each of the editor's tools */
    ACTION_LEVEL_TOOL = ACTION_TOOL + SKULK_MOST_PIECE_KINDS + 2,

    ACTION_LAYER /* and those after it: one for each overlay */
} action;

/* An action, with whatever the thing that was clicked adds to it. */
typedef struct gesture {
    action does;
    const char *subject; /* such as a skill's name */
    double value;
    bool continues; /* it is a drag that has begun already */
} gesture;

/* Whether it goes on for as long as its key is down. */
bool action_is_held(action which);

/* Of the player's moves and buttons, which come before ACTION_TOGGLE. */
typedef uint64_t action_set;

static inline action_set action_bit(action which) {
    return (action_set)1 << which;
}

/* A key that types a character differs between layouts, so keymap.c finds one for it, and says how
 * it is written. A trigger with only a cap stands for a mouse gesture. */
typedef struct trigger {
    action does;
    const char *cap;   /* how any other is written; NULL for one that goes without saying */
    SDL_Keycode named; /* such as Tab or F1 */
    char character;    /* as on a US keyboard, in lower case... */
    bool by_place;     /* ...and where the hand finds it matters more than what is on it */
    bool with_control, with_alt;
    bool with_shift;   /* only for a named key */
    bool chooses_last; /* it takes a key that all the others have left */
} trigger;

typedef enum pad_part { PAD_NOTHING, PAD_BUTTON, PAD_TRIGGER, PAD_CHORD } pad_part;

/* A chord is a button that is pressed while this one is held. */
#define CHORD_BUTTON SDL_CONTROLLER_BUTTON_LEFTSHOULDER

/* One with only a cap stands for a stick. */
typedef struct pad_trigger {
    action does;
    const char *cap;
    pad_part part;
    int index; /* SDL's number for the button or the axis */
} pad_trigger;

enum { MOST_TRIGGERS = 10 };

typedef struct binding {
    const char
        *heading; /* starts a menu, and a section of the help page; "" is a rule in the menu */
    const char *meaning;
    const char *hint; /* a word for the few that are shown at the start */
    trigger triggers[MOST_TRIGGERS];
    pad_trigger pad;
} binding;

/* Each table ends in one with no meaning. In the editor, the keys of the second come before those
 * of the first. */
const binding *keys_bindings(void);
extern const binding EDIT_BINDINGS[];

/* Whether two triggers are on one key of a US keyboard, whatever is held with it. */
bool keys_same(const trigger *a, const trigger *b);

/* The viewer's own binding that has this key, or NULL. It `lends` one that works with Alt too. */
const binding *keys_viewers_row(const trigger *wanted, bool *lends);

/* Replaces the rows of the player's buttons. A key that they take from the viewer then needs Alt.
 */
void keys_set_buttons(const binding *rows, int count);

/* Each section of a table is a menu, unless its heading is in capitals. NULL past the last. */
const binding *keys_menu(const binding *table, int index);

typedef struct menu_entry {
    action does; /* none past the last */
    const char *label;
    bool ruled_off; /* from the one before */
} menu_entry;

menu_entry keys_menu_entry(const binding *menu, int index);

/* ---- keymap.c ---- */

/* To call when the window opens, and whenever the layout changes. */
void keys_follow_layout(void);

/* To call when the bindings have changed. */
void keys_follow_bindings(void);

action keys_action(SDL_Keysym key, bool editing);

/* A bit for each action that can be held and has a key down now. */
action_set keys_held(void);

/* How a trigger of these tables is written on this keyboard. NULL if it is not to be shown. */
const char *keys_trigger_cap(const trigger *wanted);

/* How an action's first key is written. */
const char *keys_cap(action wanted);

/* The same for its gamepad button, if it has one. */
const char *keys_pad_cap(action wanted);

#endif
