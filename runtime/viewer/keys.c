#include "viewer/keys.h"

#define KEY(action, text, key)                                                                     \
    { .does = ACTION_##action, .cap = (text), .symbol = SDLK_##key }
#define PLACE(action, text, key)                                                                   \
    { .does = ACTION_##action, .cap = (text), .place = SDL_SCANCODE_##key }
#define LAYER(index, key)                                                                          \
    { .does = ACTION_LAYER + (index), .cap = #key, .place = SDL_SCANCODE_##key }
#define MOUSE(text)                                                                                \
    { .cap = (text) }

// clang-format off
const binding BINDINGS[] = {
    {"PLAY", "Move (or arrows)", "move", {
        PLACE(UP, "W", W), PLACE(LEFT, "A", A), PLACE(DOWN, "S", S), PLACE(RIGHT, "D", D),
        KEY(UP, NULL, UP), KEY(LEFT, NULL, LEFT), KEY(DOWN, NULL, DOWN), KEY(RIGHT, NULL, RIGHT)}},
    {NULL, "Sprint while held", "sprint", {KEY(SPRINT, "Shift", LSHIFT), KEY(SPRINT, NULL, RSHIFT)}},
    {NULL, "Crouch, or stand up", "crouch", {PLACE(TOGGLE_CROUCH, "C", C)}},
    {NULL, "Crouch while held", NULL, {KEY(CROUCH, "Ctrl", LCTRL), KEY(CROUCH, NULL, RCTRL)}},
    {NULL, "Throw at the cursor", "throw", {KEY(THROW, "Space", SPACE), MOUSE("Right click")}},

    {"TIME", "Pause, or go on", NULL, {KEY(PAUSE, "P", p)}},
    {NULL, "Step one tick", NULL, {KEY(STEP, ".", PERIOD)}},
    {NULL, "Slower, faster", NULL, {
        KEY(SLOWER, "-", MINUS), KEY(FASTER, "+", PLUS), KEY(FASTER, NULL, EQUALS),
        KEY(SLOWER, NULL, KP_MINUS), KEY(FASTER, NULL, KP_PLUS)}},
    {NULL, "Restart", NULL, {KEY(RESTART, "Enter", RETURN), KEY(RESTART, NULL, KP_ENTER)}},

    {"VIEW", "Pan", NULL, {MOUSE("Drag")}},
    {NULL, "Zoom", NULL, {
        MOUSE("Wheel"), KEY(ZOOM_IN, "PgUp", PAGEUP), KEY(ZOOM_OUT, "PgDn", PAGEDOWN)}},
    {NULL, "Follow selection or player", NULL, {KEY(FOLLOW, "F", f)}},
    {NULL, "Fit the whole map", NULL, {KEY(FIT, "M", m)}},
    {NULL, "Overlays", NULL, {
        LAYER(0, 1), LAYER(1, 2), LAYER(2, 3), LAYER(3, 4), LAYER(4, 5),
        LAYER(5, 6), LAYER(6, 7), LAYER(7, 8), LAYER(8, 9), LAYER(9, 0)}},
    {NULL, "Things, labels, meters", NULL, {LAYER(10, F2), LAYER(11, F3), LAYER(12, F4)}},

    {"INSPECT", "Select an agent, or the next", NULL, {
        MOUSE("Click"), KEY(NEXT_AGENT, "Tab", TAB)}},
    {NULL, "Close help, or deselect", NULL, {KEY(DISMISS, "Esc", ESCAPE)}},
    {NULL, "Write a screenshot", NULL, {KEY(SCREENSHOT, "F12", F12)}},
    {NULL, "This page", "help", {
        KEY(HELP, "F1", F1), KEY(HELP, "H", h), KEY(HELP, "?", QUESTION), KEY(HELP, NULL, SLASH)}},
};
// clang-format on

const int BINDING_COUNT = SDL_arraysize(BINDINGS);

/* Walks over every trigger of every binding. NULL past the last. */
static const trigger *trigger_at(int index) {
    if (index >= BINDING_COUNT * MOST_TRIGGERS) return NULL;
    return &BINDINGS[index / MOST_TRIGGERS].triggers[index % MOST_TRIGGERS];
}

action keys_action(SDL_Keysym key) {
    /* A symbol wins, since some layouts put one that we use on the place of a digit. */
    action by_place = ACTION_NONE;
    const trigger *each;
    for (int i = 0; (each = trigger_at(i)); i++) {
        if (each->symbol && each->symbol == key.sym) return each->does;
        if (each->place && each->place == key.scancode) by_place = each->does;
    }
    return by_place;
}

unsigned keys_held(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    unsigned held = 0;
    const trigger *each;
    for (int i = 0; (each = trigger_at(i)); i++) {
        if (each->does == ACTION_NONE || each->does >= ACTION_LAYER) continue;
        if (down[each->place ? each->place : SDL_GetScancodeFromKey(each->symbol)])
            held |= 1U << each->does;
    }
    return held;
}

const char *keys_cap(action wanted) {
    const trigger *each;
    for (int i = 0; (each = trigger_at(i)); i++)
        if (each->does == wanted && each->cap) return each->cap;
    return "";
}
