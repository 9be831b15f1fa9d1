#include "tools/viewer/ui/buttons.h"

#include "tools/os/sys.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 128, LONGEST_MEANING = 120, LONGEST_CAP = 24 };

/* A button has a row of the help page for pressing it, and one for toggling it. */
typedef enum button_use { TOGGLING, PRESSING, USES } button_use;

typedef struct slot {
    char name[LONGEST_NAME];
    char meanings[USES][LONGEST_MEANING], keys[USES][LONGEST_CAP], pads[USES][LONGEST_CAP];
    char taken[USES]; /* the character that it has from the viewer, if any */
} slot;

/* By action, from ACTION_BUTTON. */
static slot slots[MOST_BUTTONS] = {{.name = "sprint"}, {.name = "crouch"}, {.name = "aim"},
                                   {.name = "fire"},   {.name = "reload"}, {.name = "climb"}};
static button_sets sets;

/* What a button of one of these names has, if inputs.lua says no more than its kind. */
static const skulk_button USUAL[] = {
    {"sprint", .key.name = "Shift", .pad.name = "LB", .hint = true},
    {"crouch", .key.name = "Ctrl", .toggle_key.name = "C", .toggle_pad.name = "B", .hint = true},
    {"aim", .pad.name = "LT", .aimed = true, .hint = true},
    {"fire", .key.name = "X", .pad.name = "RT", .aimed = true, .repeats = true, .hint = true},
    {"reload", .key.name = "R", .pad.name = "X"},
    {"strike", .key.name = "V", .pad.name = "Y", .hint = true},
    {"takedown", .key.name = "T", .pad.name = "R press"},
    {"throw", .key.name = "Space", .pad.name = "RB", .aimed = true, .hint = true},
    {"next_item", .key.name = "Q", .pad.name = "D-right"},
    {"use", .key.name = "E", .pad.name = "A", .hint = true},
    {"drop", .key.name = "G", .pad.name = "D-down"},
    {"flashlight", .key.name = "Z", .pad.name = "D-up"},
};

const button_sets *buttons_sets(void) {
    return &sets;
}

const char *buttons_name(action button) {
    return slots[button - ACTION_BUTTON].name;
}

bool action_is_held(action which) {
    return which != ACTION_NONE && which < ACTION_TOGGLE &&
           (which < ACTION_BUTTON || (sets.held | sets.repeating) & action_bit(which));
}

/* ---- Names of keys ---- */

static const char CHARACTERS[] = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./";

/* These keep their place on any layout, before the viewer's own keys have chosen theirs. */
static const char UNDER_LEFT_HAND[] = "`12345qwertasdfgzxcvb";

/* SDL knows the names of the rest. */
static const char *const KEY_NAMES[] = {"Shift", "Ctrl",  "Space", "CapsLock", "Ins",     "Del",
                                        "Esc",   "Enter", "PgUp",  "PgDn",     "Keypad 0"};
static const SDL_Keycode KEY_CODES[SDL_arraysize(KEY_NAMES)] = {
    SDLK_LSHIFT, SDLK_LCTRL,  SDLK_SPACE,  SDLK_CAPSLOCK, SDLK_INSERT, SDLK_DELETE,
    SDLK_ESCAPE, SDLK_RETURN, SDLK_PAGEUP, SDLK_PAGEDOWN, SDLK_KP_0};

/* The buttons are in SDL's order. */
static const char *const PAD_NAMES[] = {"A",      "B",       "X",       "Y",  "Back", "Guide",
                                        "Start",  "L press", "R press", "LB", "RB",   "D-up",
                                        "D-down", "D-left",  "D-right", "LT", "RT"};
enum { PAD_BUTTONS = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1 };

static int find_word(const char *wanted, const char *const *words, int count) {
    for (int i = 0; i < count; i++)
        if (SDL_strcasecmp(wanted, words[i]) == 0) return i;
    return -1;
}

static bool skip_prefix(const char **text, const char *prefix) {
    bool has = SDL_strncasecmp(*text, prefix, strlen(prefix)) == 0;
    if (has) *text += strlen(prefix);
    return has;
}

static bool read_key(const char *name, trigger *out) {
    *out = (trigger){.with_alt = skip_prefix(&name, "Alt+")};
    if (strlen(name) == 1) {
        out->character = (char)SDL_tolower((unsigned char)*name);
        out->by_place = true;
        out->chooses_last = !strchr(UNDER_LEFT_HAND, out->character);
        return strchr(CHARACTERS, out->character) != NULL;
    }
    int known = find_word(name, KEY_NAMES, SDL_arraysize(KEY_NAMES));
    SDL_Keycode code = out->named = known >= 0 ? KEY_CODES[known] : SDL_GetKeyFromName(name);
    bool for_desktop = code == SDLK_LALT || code == SDLK_LGUI || code == SDLK_RGUI;
    /* SDL takes any text that starts outside ASCII for a character. */
    return code != SDLK_UNKNOWN && (unsigned char)*name <= SDLK_DELETE && !for_desktop &&
           !out->with_alt;
}

static bool read_pad(const char *name, pad_trigger *out) {
    bool chord = skip_prefix(&name, "LB+");
    int found = find_word(name, PAD_NAMES, SDL_arraysize(PAD_NAMES));
    if (found >= PAD_BUTTONS)
        *out = (pad_trigger){.part = PAD_TRIGGER,
                             .index = SDL_CONTROLLER_AXIS_TRIGGERLEFT + found - PAD_BUTTONS};
    else
        *out = (pad_trigger){.part = chord ? PAD_CHORD : PAD_BUTTON, .index = found};
    return found >= 0 && !(chord && (found >= PAD_BUTTONS || found == CHORD_BUTTON));
}

/* ---- Making the rows ---- */

/* What is asked for one row, and what it has been given. */
typedef struct request {
    const char *button;
    action does;
    skulk_control key, pad;
    slot *kept;
    button_use use;
    binding row;
} request;

typedef struct binder {
    button_critic critic;
    request requests[USES * MOST_BUTTONS];
    int count;
} binder;

__attribute__((format(SYS_PRINTF, 4, 5))) static void
criticise(const binder *job, skulk_control where, bool mild, const char *format, ...) {
    char text[512];
    int used = where.line > 0 ? snprintf(text, sizeof text, "%.200s:%d: ", where.file, where.line)
                              : snprintf(text, sizeof text, "inputs.lua: ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof text - (size_t)used, format, arguments);
    va_end(arguments);
    job->critic.tell(job->critic.user, text, mild);
}

static void tell_unknown(const binder *job, const request *asked, bool pad) {
    skulk_control given = pad ? asked->pad : asked->key;
    const char *what = pad ? "gamepad button" : "key";
    const char *nearest = strlen(given.name) < 3 ? NULL
                          : pad
                              ? skulk_nearest_word(given.name, PAD_NAMES, SDL_arraysize(PAD_NAMES))
                              : skulk_nearest_word(given.name, KEY_NAMES, SDL_arraysize(KEY_NAMES));
    const char *choices =
        pad ? "There are A, B, X, Y, RB, R press, D-up, D-down and D-right, each also as in "
              "\"LB+A\"; and LB, LT and RT."
            : "A key is a character that a US keyboard types without Shift, alone or as in "
              "\"Alt+E\"; or a name such as \"Space\", \"CapsLock\" or \"Keypad 1\".";
    criticise(job, given, false, "there is no %s \"%.40s\" for %s. %s%s%s", what, given.name,
              asked->button, nearest ? "Did you mean \"" : choices, nearest ? nearest : "",
              nearest ? "\"?" : "");
}

static void tell_shared(const binder *job, const request *winner, const request *loser, bool pad) {
    skulk_control given = pad ? winner->pad : winner->key;
    criticise(
        job, given, false,
        "%s and %s both have the %s \"%.40s\", so it works only for %s. Give one of them another, "
        "or write %s = { %s%s = false }.",
        winner->button, loser->button, pad ? "gamepad button" : "key", given.name, winner->button,
        loser->button, loser->use == TOGGLING ? "toggle_" : "", pad ? "pad" : "key");
}

static void tell_refused(const binder *job, const request *asked, const binding *user, bool pad) {
    skulk_control given = pad ? asked->pad : asked->key;
    criticise(job, given, false,
              "%s cannot have the %s \"%.40s\", which the viewer needs for \"%s\".", asked->button,
              pad ? "gamepad button" : "key", given.name, user->meaning);
}

static trigger *next_trigger(binding *row) {
    trigger *next = row->triggers;
    while (next->does || next->cap)
        next++;
    return next;
}

static void bind_key(binder *job, request *asked) {
    char *taken = &asked->kept->taken[asked->use], taken_before = *taken;
    *taken = '\0';
    trigger key;
    if (!asked->key.name) return;
    if (!read_key(asked->key.name, &key)) {
        tell_unknown(job, asked, false);
        return;
    }
    for (const request *later = asked + 1; later < job->requests + job->count; later++) {
        for (int i = 0; i < MOST_TRIGGERS; i++) {
            const trigger *other = &later->row.triggers[i];
            if (!keys_same(&key, other) || key.with_alt != other->with_alt) continue;
            tell_shared(job, later, asked, false);
            return;
        }
    }
    bool lends = false;
    const binding *user = key.with_alt ? NULL : keys_viewers_row(&key, &lends);
    if (user && !lends) {
        tell_refused(job, asked, user, false);
        return;
    }
    if (user) *taken = key.character;
    if (user && *taken != taken_before)
        criticise(job, asked->key, true,
                  "%s has taken %s from the viewer. For \"%s\", press Alt+%s.", asked->button,
                  asked->key.name, user->meaning, asked->key.name);

    char *cap = asked->kept->keys[asked->use];
    snprintf(cap, LONGEST_CAP, "%s", asked->key.name);
    key.does = asked->does;
    key.cap = key.named ? cap : NULL;
    *next_trigger(&asked->row) = key;
    if (key.named != SDLK_LSHIFT && key.named != SDLK_LCTRL) return;
    *next_trigger(&asked->row) =
        (trigger){asked->does, .named = key.named == SDLK_LSHIFT ? SDLK_RSHIFT : SDLK_RCTRL};
    if (asked->use == PRESSING) sets.on_modifiers |= action_bit(asked->does);
}

static bool same_pad(const pad_trigger *a, const pad_trigger *b) {
    return a->part == b->part && a->index == b->index;
}

static void bind_pad(binder *job, request *asked) {
    pad_trigger pad;
    if (!asked->pad.name) return;
    if (!read_pad(asked->pad.name, &pad)) {
        tell_unknown(job, asked, true);
        return;
    }
    for (const request *later = asked + 1; later < job->requests + job->count; later++) {
        if (!same_pad(&pad, &later->row.pad)) continue;
        tell_shared(job, later, asked, true);
        return;
    }
    for (const binding *each = keys_bindings(); each->meaning; each++) {
        if (each->pad.does < ACTION_PAUSE || !same_pad(&pad, &each->pad)) continue;
        tell_refused(job, asked, each, true);
        return;
    }
    char *cap = asked->kept->pads[asked->use];
    snprintf(cap, LONGEST_CAP, "%s", asked->pad.name);
    asked->row.pad = (pad_trigger){asked->does, cap, pad.part, pad.index};
}

static void add_request(binder *job, const skulk_button *button, action does, button_use use) {
    slot *kept = &slots[does - ACTION_BUTTON];
    bool toggling = use == TOGGLING;
    char *meaning = kept->meanings[use];
    snprintf(meaning, LONGEST_MEANING, "%.100s%s", button->doc ? button->doc : button->name,
             toggling       ? ", on or off"
             : button->held ? " while held"
                            : "");
    bool hinted = button->hint && toggling == ((sets.toggled & action_bit(does)) != 0);
    request *added = &job->requests[job->count++];
    *added = (request){kept->name,
                       toggling ? (action)(does + MOST_BUTTONS) : does,
                       toggling ? button->toggle_key : button->key,
                       toggling ? button->toggle_pad : button->pad,
                       kept,
                       use,
                       {.meaning = meaning, .hint = hinted ? kept->name : NULL}};
    if (added->does == ACTION_AIM) added->row.triggers[0].cap = "Right button";
    if (added->does == ACTION_FIRE) added->row.triggers[0].cap = "Aim + click";
}

static bool is_listed(const char *name, const skulk_button *list, int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(list[i].name, name) == 0) return true;
    return false;
}

/* The action that it had before, or else one that no button needs. None if all are taken. */
static action action_for(const char *name, const skulk_button *list, int count) {
    if (strlen(name) >= LONGEST_NAME) return ACTION_NONE;
    for (int i = 0; i < MOST_BUTTONS; i++)
        if (strcmp(slots[i].name, name) == 0) return (action)(ACTION_BUTTON + i);
    for (int i = ACTION_OTHER_BUTTON - ACTION_BUTTON; i < MOST_BUTTONS; i++) {
        if (is_listed(slots[i].name, list, count)) continue;
        slots[i] = (slot){0};
        snprintf(slots[i].name, LONGEST_NAME, "%s", name);
        return (action)(ACTION_BUTTON + i);
    }
    return ACTION_NONE;
}

static skulk_button filled_in(skulk_button button) {
    for (const skulk_button *each = USUAL; each < USUAL + SDL_arraysize(USUAL); each++) {
        if (!button.bare || strcmp(each->name, button.name) != 0) continue;
        skulk_button usual = *each;
        usual.held = button.held;
        return usual;
    }
    return button;
}

static void add_button(binder *job, const skulk_button *button, action does) {
    action_set bit = action_bit(does);
    bool toggles = button->toggle_key.name || button->toggle_pad.name;
    sets.all |= bit;
    if (button->held) sets.held |= bit;
    if (button->repeats && !button->held) sets.repeating |= bit;
    if (button->aimed) sets.aimed |= bit;
    if (toggles && button->held) {
        sets.toggled |= bit;
        add_request(job, button, does, TOGGLING);
    } else if (toggles) {
        criticise(job, button->toggle_key.name ? button->toggle_key : button->toggle_pad, false,
                  "%s cannot be toggled, since it is an action. Give it kind = \"held\".",
                  button->name);
    }
    if (!(sets.toggled & bit) || button->key.name || button->pad.name)
        add_request(job, button, does, PRESSING);
}

void buttons_bind(const skulk_button *list, int count, button_critic critic) {
    static binder job; /* too large for the stack */
    static binding rows[USES * MOST_BUTTONS];
    job.critic = critic;
    job.count = 0;
    sets = (button_sets){0};
    for (int i = 0; i < count; i++) {
        skulk_button button = filled_in(list[i]);
        bool wants_none = !button.key.name && !button.pad.name && !button.toggle_key.name &&
                          !button.toggle_pad.name;
        action does = action_for(button.name, list, count);
        if (does)
            add_button(&job, &button, does);
        else if (!wants_none)
            criticise(&job, button.key, false,
                      "%.60s gets no key: the viewer plays at most %d buttons.", button.name,
                      MOST_BUTTONS);
    }
    for (int i = job.count - 1; i >= 0; i--) {
        bind_key(&job, &job.requests[i]);
        bind_pad(&job, &job.requests[i]);
        rows[i] = job.requests[i].row;
    }
    keys_set_buttons(rows, job.count);
}
