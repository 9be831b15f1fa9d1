#include "viewer/keys.h"

#define KEY(action, text, key)                                                                     \
    { .does = ACTION_##action, .cap = (text), .symbol = SDLK_##key }
#define PLACE(action, text, key)                                                                   \
    { .does = ACTION_##action, .cap = (text), .place = SDL_SCANCODE_##key }
#define LAYER(index, key)                                                                          \
    { .does = ACTION_LAYER + (index), .cap = #key, .place = SDL_SCANCODE_##key }
#define TOOL(index, key)                                                                           \
    { .does = ACTION_TOOL + (index), .cap = #key, .place = SDL_SCANCODE_##key }
#define CONTROL(action, text, key)                                                                 \
    { .does = ACTION_##action, .cap = (text), .symbol = SDLK_##key, .with_control = true }
#define MOUSE(text)                                                                                \
    { .cap = (text) }
#define BUTTON(action, text, button)                                                               \
    { ACTION_##action, (text), PAD_BUTTON, SDL_CONTROLLER_BUTTON_##button }
#define PULL(action, text, side)                                                                   \
    { ACTION_##action, (text), PAD_TRIGGER, SDL_CONTROLLER_AXIS_TRIGGER##side }
#define STICK(text)                                                                                \
    { .cap = (text) }

// clang-format off
const binding BINDINGS[] = {
    {"PLAY", "Move (or arrows)", "move", {
        PLACE(UP, "W", W), PLACE(LEFT, "A", A), PLACE(DOWN, "S", S), PLACE(RIGHT, "D", D),
        KEY(UP, NULL, UP), KEY(LEFT, NULL, LEFT), KEY(DOWN, NULL, DOWN), KEY(RIGHT, NULL, RIGHT)},
        STICK("L stick")},
    {NULL, "Sprint while held", "sprint", {KEY(SPRINT, "Shift", LSHIFT), KEY(SPRINT, NULL, RSHIFT)},
        BUTTON(SPRINT, "LB", LEFTSHOULDER)},
    {NULL, "Crouch, or stand up", "crouch", {PLACE(TOGGLE_CROUCH, "C", C)},
        BUTTON(TOGGLE_CROUCH, "B", B)},
    {NULL, "Crouch while held", NULL, {KEY(CROUCH, "Ctrl", LCTRL), KEY(CROUCH, NULL, RCTRL)}, {0}},

    {NULL, "Point", NULL, {MOUSE("Mouse")}, STICK("R stick")},
    {NULL, "Aim while held", "aim", {MOUSE("Right button")}, PULL(AIM, "LT", LEFT)},
    {NULL, "Fire", "fire", {MOUSE("Aim + click"), PLACE(FIRE, "X", X)}, PULL(FIRE, "RT", RIGHT)},
    {NULL, "Reload", NULL, {PLACE(RELOAD, "R", R)}, BUTTON(RELOAD, "X", X)},
    {NULL, "Strike, or take down", "strike", {PLACE(STRIKE, "V", V)}, BUTTON(STRIKE, "Y", Y)},
    {NULL, "Take down only", NULL, {PLACE(TAKEDOWN, "T", T)},
        BUTTON(TAKEDOWN, "R press", RIGHTSTICK)},
    {NULL, "Throw", "throw", {KEY(THROW, "Space", SPACE)}, BUTTON(THROW, "RB", RIGHTSHOULDER)},
    {NULL, "Next item", NULL, {PLACE(NEXT_ITEM, "Q", Q)}, BUTTON(NEXT_ITEM, "D-right", DPAD_RIGHT)},
    {NULL, "Use, or pick up", "use", {PLACE(USE, "E", E)}, BUTTON(USE, "A", A)},
    {NULL, "Drop the weapon", NULL, {PLACE(DROP, "G", G)}, BUTTON(DROP, "D-down", DPAD_DOWN)},
    {NULL, "Flashlight", NULL, {PLACE(FLASHLIGHT, "Z", Z)}, BUTTON(FLASHLIGHT, "D-up", DPAD_UP)},

    {"TIME", "Pause, or go on", NULL, {KEY(PAUSE, "P", p)}, BUTTON(PAUSE, "Start", START)},
    {NULL, "A tick back, or on", NULL, {KEY(STEP_BACK, ",", COMMA), KEY(STEP, ".", PERIOD)}, {0}},
    {NULL, "Three seconds back", "rewind", {KEY(REWIND, "Backspace", BACKSPACE)},
        BUTTON(REWIND, "L press", LEFTSTICK)},
    {NULL, "Previous or next marker", NULL, {
        PLACE(PREVIOUS_MARKER, "[", LEFTBRACKET), PLACE(NEXT_MARKER, "]", RIGHTBRACKET)}, {0}},
    {NULL, "The beginning, or the end", NULL, {
        KEY(BEGINNING, "Home", HOME), KEY(END, "End", END)}, {0}},
    {NULL, "Loop a stretch", NULL, {KEY(LOOP, "L", l), MOUSE("Right-drag the timeline")}, {0}},
    {NULL, "Leave a note", NULL, {KEY(NOTE, "N", n)}, {0}},
    {NULL, "Slower, faster", NULL, {
        KEY(SLOWER, "-", MINUS), KEY(FASTER, "+", PLUS), KEY(FASTER, NULL, EQUALS),
        KEY(SLOWER, NULL, KP_MINUS), KEY(FASTER, NULL, KP_PLUS)}, {0}},
    {NULL, "Restart", NULL, {KEY(RESTART, "Enter", RETURN), KEY(RESTART, NULL, KP_ENTER)},
        BUTTON(RESTART, "Back", BACK)},

    {"LOOK", "Pan", NULL, {MOUSE("Drag")}, {0}},
    {NULL, "Zoom", NULL, {
        MOUSE("Wheel"), KEY(ZOOM_IN, "PgUp", PAGEUP), KEY(ZOOM_OUT, "PgDn", PAGEDOWN)}, {0}},
    {NULL, "Follow selection or player", NULL, {KEY(FOLLOW, "F", f)}, {0}},
    {NULL, "Fit the whole map", NULL, {KEY(FIT, "M", m)}, {0}},
    {NULL, "Overlays", NULL, {
        LAYER(0, 1), LAYER(1, 2), LAYER(2, 3), LAYER(3, 4), LAYER(4, 5),
        LAYER(5, 6), LAYER(6, 7), LAYER(7, 8), LAYER(8, 9), LAYER(9, 0)}, {0}},
    {NULL, "Things, labels, meters", NULL, {LAYER(10, F2), LAYER(11, F3), LAYER(12, F4)}, {0}},

    {NULL, "Select an agent, or the next", NULL, {
        MOUSE("Click"), KEY(NEXT_AGENT, "Tab", TAB)}, {0}},
    {NULL, "The inspector's next page", NULL, {KEY(NEXT_PAGE, "K", k)}, {0}},
    {NULL, "Only what the player sees", NULL, {KEY(PLAYERS_VIEW, "O", o)}, {0}},
    {NULL, "Close help, or deselect", NULL, {KEY(DISMISS, "Esc", ESCAPE)}, {0}},
    {NULL, "This page", "help", {
        KEY(HELP, "F1", F1), KEY(HELP, "H", h), KEY(HELP, "?", QUESTION), KEY(HELP, NULL, SLASH)},
        BUTTON(HELP, "D-left", DPAD_LEFT)},

    {"MEDDLE", "Move an agent", NULL, {MOUSE("Drag it")}, {0}},
    {NULL, "Noise or spawn at the cursor", NULL, {KEY(NOISE, "B", b), KEY(SPAWN, "Y", y)}, {0}},
    {NULL, "Restart from the cursor", NULL, {KEY(START_HERE, "J", j)}, {0}},
    {NULL, "Invisible, invulnerable", NULL, {KEY(INVISIBLE, "I", i), KEY(INVULNERABLE, "U", u)}, {0}},
    {NULL, "Edit the level", NULL, {KEY(EDIT, "F10", F10)}, {0}},
    {NULL, "Lua console", NULL, {PLACE(CONSOLE, "`", GRAVE)}, {0}},

    {"KEEP", "Quick save, and load", NULL, {KEY(QUICK_SAVE, "F5", F5), KEY(QUICK_LOAD, "F9", F9)}, {0}},
    {NULL, "Write the tuned params", NULL, {KEY(WRITE_TUNING, "F6", F6)}, {0}},
    {NULL, "Write a test of this moment", NULL, {KEY(WRITE_SCENARIO, "F7", F7)}, {0}},
    {NULL, "Write a recording", NULL, {KEY(WRITE_RECORDING, "F8", F8)}, {0}},
    {NULL, "Write a screenshot", NULL, {KEY(SCREENSHOT, "F12", F12)}, {0}},
};

const binding EDIT_BINDINGS[] = {
    {"EDIT", "Go back to playing", NULL, {KEY(EDIT, "F10", F10)}, {0}},
    {NULL, "Tools", NULL, {
        TOOL(0, 1), TOOL(1, 2), TOOL(2, 3), TOOL(3, 4), TOOL(4, 5), TOOL(5, 6), TOOL(6, 7),
        TOOL(7, 8)}, {0}},
    {NULL, "The next brush or kind", NULL, {PLACE(NEXT_CHOICE, "Q", Q)}, {0}},
    {NULL, "Place off the grid", NULL, {MOUSE("Shift")}, {0}},
    {NULL, "Set a key of the selection", NULL, {
        KEY(SET_KEY, "Enter", RETURN), KEY(SET_KEY, NULL, KP_ENTER)}, {0}},
    {NULL, "Delete it", NULL, {KEY(DELETE, "Del", DELETE), KEY(DELETE, "Backspace", BACKSPACE)}, {0}},
    {NULL, "Deselect, or end a path", NULL, {KEY(DISMISS, "Esc", ESCAPE)}, {0}},
    {NULL, "Undo, redo", NULL, {CONTROL(UNDO, "Ctrl+Z", z), CONTROL(REDO, "Ctrl+Y", y)}, {0}},
    {NULL, "Save", NULL, {CONTROL(SAVE_LEVEL, "Ctrl+S", s)}, {0}},
    {NULL, "Pan", NULL, {MOUSE("Right-drag")}, {0}},
    {NULL, "Zoom, or fit the map", NULL, {MOUSE("Wheel"), KEY(FIT, "M", m)}, {0}},
    {NULL, "When quitting: save, discard", NULL, {
        KEY(SAVE_AND_QUIT, "S", s), KEY(DISCARD_AND_QUIT, "D", d)}, {0}},
};
// clang-format on

const int BINDING_COUNT = SDL_arraysize(BINDINGS),
          EDIT_BINDING_COUNT = SDL_arraysize(EDIT_BINDINGS);

/* Walks over every trigger of every binding, the editor's last. NULL past the last. */
static const trigger *trigger_at(int index) {
    int row = index / MOST_TRIGGERS;
    if (row >= BINDING_COUNT + EDIT_BINDING_COUNT) return NULL;
    const binding *found =
        row < BINDING_COUNT ? &BINDINGS[row] : &EDIT_BINDINGS[row - BINDING_COUNT];
    return &found->triggers[index % MOST_TRIGGERS];
}

static action action_among(SDL_Keysym key, int first_binding, int bindings) {
    /* A symbol wins, since some layouts put one that we use on the place of a digit. */
    action by_place = ACTION_NONE;
    for (int i = 0; i < bindings * MOST_TRIGGERS; i++) {
        const trigger *each = trigger_at(first_binding * MOST_TRIGGERS + i);
        if (each->with_control && !(key.mod & KMOD_CTRL)) continue;
        if (each->symbol && each->symbol == key.sym) return each->does;
        if (each->place && each->place == key.scancode) by_place = each->does;
    }
    return by_place;
}

action keys_action(SDL_Keysym key, bool editing) {
    action found = editing ? action_among(key, BINDING_COUNT, EDIT_BINDING_COUNT) : ACTION_NONE;
    if (found == ACTION_UNDO && key.mod & KMOD_SHIFT) return ACTION_REDO;
    return found ? found : action_among(key, 0, BINDING_COUNT);
}

unsigned keys_held(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    unsigned held = 0;
    const trigger *each;
    for (int i = 0; (each = trigger_at(i)); i++) {
        if (!action_is_held(each->does)) continue;
        if (down[each->place ? each->place : SDL_GetScancodeFromKey(each->symbol)])
            held |= action_bit(each->does);
    }
    return held;
}

const char *keys_cap(action wanted) {
    const trigger *each;
    for (int i = 0; (each = trigger_at(i)); i++)
        if (each->does == wanted && each->cap) return each->cap;
    return "";
}

const char *keys_pad_cap(action wanted) {
    for (const binding *each = BINDINGS; each < BINDINGS + BINDING_COUNT; each++)
        if (each->pad.does == wanted) return each->pad.cap;
    return keys_cap(wanted);
}
