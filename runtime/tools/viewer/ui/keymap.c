/* Gives each trigger a key of its own, on whatever layout is in use. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/viewer/ui/keyboard.h"
#include "tools/viewer/ui/keys.h"

/* Within each of these, a key does one thing. In the editor, the later come first. */
typedef enum keyset { WHILE_PLAYING, WHILE_EDITING, WITH_CONTROL, WITH_ALT, KEYSETS } keyset;

/* Every trigger has its turn at one of these before any goes on to the next. */
typedef enum claim {
    CLAIM_SHARED,   /* in the editor, the key that does the same while playing */
    CLAIM_PLACE,    /* where a US keyboard has it, for one that goes by place */
    CLAIM_PLAIN,    /* the key that gives its character... */
    CLAIM_SHIFTED,  /* ...or does so with Shift */
    CLAIM_US_PLACE, /* where a US keyboard has it, for any other */
    CLAIM_SPARE,    /* the nearest to that place that is left... */
    CLAIM_BLANK,    /* ...even one that types nothing, and so is shown as on a US keyboard */
    CLAIMS
} claim;

enum { FIRST_BEYOND_LATIN = 0x370, LONGEST_CAP = 16 };

/* Like SDL's own idea of the keyboard, there is one of these for the whole program. */
static struct {
    int playing_rows; /* 0 until it is made */
    action does[KEYSETS][SDL_NUM_SCANCODES];
    /* By a trigger's character, and whether it is the player's. */
    char caps[KEYSETS][CHAR_MAX + 1][2][LONGEST_CAP];
} map;

/* Walks over every trigger of every binding, the editor's last. NULL past the last. */
static const trigger *trigger_at(int index) {
    int row = index / MOST_TRIGGERS;
    const binding *found =
        row < map.playing_rows ? &keys_bindings()[row] : &EDIT_BINDINGS[row - map.playing_rows];
    return found->meaning ? &found->triggers[index % MOST_TRIGGERS] : NULL;
}

static keyset keyset_at(int index) {
    if (trigger_at(index)->with_control) return WITH_CONTROL;
    if (trigger_at(index)->with_alt) return WITH_ALT;
    return index < map.playing_rows * MOST_TRIGGERS ? WHILE_PLAYING : WHILE_EDITING;
}

static char *cap_at(int index) {
    const trigger *each = trigger_at(index);
    return map.caps[keyset_at(index)][(int)each->character][each->does < ACTION_PAUSE];
}

/* NULL if it is not shown, or this layout has left it no key. */
static const char *shown_at(int index) {
    const trigger *each = trigger_at(index);
    return !each->character ? each->cap : *cap_at(index) ? cap_at(index) : NULL;
}

static const char *first_shown(action wanted) {
    for (int i = 0; trigger_at(i); i++)
        if (trigger_at(i)->does == wanted && shown_at(i)) return shown_at(i);
    return NULL;
}

/* ---- Making the map ---- */

static const keycap *us_place(const keyboard *board, char character) {
    const keycap *key = board->keys;
    while (key->us_plain != character && key->us_shifted != character)
        key++;
    return key;
}

static bool is_free(keyset set, const keycap *key) {
    bool helps = set == WHILE_EDITING && map.does[WHILE_PLAYING][key->place] == ACTION_HELP;
    return !map.does[set][key->place] && !helps;
}

static bool suits(claim how, int index, const keycap *key, const keycap *home) {
    const trigger *wanted = trigger_at(index);
    bool placed = *cap_at(index);
    bool may_be_blank = how == CLAIM_SHARED || how == CLAIM_BLANK ||
                        (how == CLAIM_PLACE && wanted->does < ACTION_PAUSE);
    if (!key->plain && !may_be_blank) return false;
    switch (how) {
    case CLAIM_SHARED:
        return keyset_at(index) == WHILE_EDITING &&
               map.does[WHILE_PLAYING][key->place] == wanted->does;
    case CLAIM_PLACE: return !placed && wanted->by_place && key == home;
    case CLAIM_PLAIN: return !placed && key->plain == (Uint32)wanted->character;
    case CLAIM_SHIFTED: return !placed && key->shifted == (Uint32)wanted->character;
    /* A keyboard for another alphabet has the US characters on it too, so there both keys work. */
    case CLAIM_US_PLACE: return key == home && (!placed || key->plain >= FIRST_BEYOND_LATIN);
    default: return !placed && wanted->does != ACTION_HELP; /* which has F1 anyway */
    }
}

static void give_key(int index, const keycap *key) {
    const trigger *wanted = trigger_at(index);
    Uint32 own = (Uint32)wanted->character;
    char name[8];
    Uint32 written = key->plain ? key->plain : (Uint32)key->us_plain;
    keyboard_spell(key->shifted == own ? own : written, name, sizeof name);
    snprintf(cap_at(index), LONGEST_CAP, "%s%s",
             wanted->with_control ? "Ctrl+"
             : wanted->with_alt   ? "Alt+"
                                  : "",
             name);
    map.does[keyset_at(index)][key->place] = wanted->does;
}

static void make_claim(const keyboard *board, claim how, int index) {
    const keycap *home = us_place(board, trigger_at(index)->character), *best = NULL;
    int least = INT_MAX;
    for (const keycap *key = board->keys; key < board->keys + CHARACTER_KEYS; key++) {
        int distance = 2 * abs(key->row - home->row) + abs(key->column - home->column);
        if (distance >= least || !is_free(keyset_at(index), key) || !suits(how, index, key, home))
            continue;
        best = key;
        least = distance;
    }
    if (best) give_key(index, best);
}

static void make_claims(const keyboard *board, keyset set, bool last) {
    for (claim how = 0; how < CLAIMS; how++)
        for (int i = 0; trigger_at(i); i++)
            if (trigger_at(i)->character && keyset_at(i) == set &&
                trigger_at(i)->chooses_last == last)
                make_claim(board, how, i);
}

void keys_follow_layout(void) {
    keyboard board = keyboard_now();
    const binding *rows = keys_bindings();
    SDL_zero(map);
    while (rows[map.playing_rows].meaning)
        map.playing_rows++;
    for (keyset set = 0; set < KEYSETS; set++) {
        make_claims(&board, set, false);
        make_claims(&board, set, true);
    }
}

void keys_follow_bindings(void) {
    map.playing_rows = 0;
}

static void ensure_map(void) {
    if (!map.playing_rows) keys_follow_layout();
}

/* ---- Reading it ---- */

static action action_in(keyset set, SDL_Keysym key) {
    if (map.does[set][key.scancode]) return map.does[set][key.scancode];
    action found = ACTION_NONE;
    for (int i = 0; key.sym && trigger_at(i); i++) {
        const trigger *each = trigger_at(i);
        if (each->named != key.sym || keyset_at(i) != set) continue;
        if (each->with_shift ? key.mod & KMOD_SHIFT : !found) found = each->does;
    }
    return found;
}

action keys_action(SDL_Keysym key, bool editing) {
    ensure_map();
    if (key.mod & KMOD_LALT) return action_in(WITH_ALT, key);
    action found = editing && key.mod & KMOD_CTRL ? action_in(WITH_CONTROL, key) : ACTION_NONE;
    if (found == ACTION_UNDO && key.mod & KMOD_SHIFT) return ACTION_REDO;
    if (!found && editing) found = action_in(WHILE_EDITING, key);
    return found ? found : action_in(WHILE_PLAYING, key);
}

action_set keys_held(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    action_set held = 0;
    ensure_map();
    for (SDL_Scancode place = 0; place < SDL_NUM_SCANCODES; place++) {
        if (!down[place]) continue;
        SDL_Keysym key = {.scancode = place, .sym = SDL_GetKeyFromScancode(place)};
        action does = SDL_GetModState() & KMOD_LALT ? action_in(WITH_ALT, key) : ACTION_NONE;
        if (!does) does = action_in(WHILE_PLAYING, key);
        if (action_is_held(does)) held |= action_bit(does);
    }
    return held;
}

const char *keys_trigger_cap(const trigger *wanted) {
    ensure_map();
    int index = 0;
    while (trigger_at(index) != wanted)
        index++;
    return shown_at(index);
}

const char *keys_cap(action wanted) {
    ensure_map();
    const char *cap = first_shown(wanted);
    return cap ? cap : "";
}

const char *keys_pad_cap(action wanted) {
    for (const binding *each = keys_bindings(); each->meaning; each++)
        if (each->pad.does == wanted) return each->pad.cap;
    return keys_cap(wanted);
}
