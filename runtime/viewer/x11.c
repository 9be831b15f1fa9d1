#include "viewer/x11.h"

#include <X11/XKBlib.h>
#include <X11/keysym.h>
#include <stdlib.h>

float x11_dots_per_inch(void) {
    Display *server = XOpenDisplay(NULL);
    if (!server) return 0;
    const char *text = XGetDefault(server, "Xft", "dpi");
    float dots = text ? strtof(text, NULL) : 0;
    XCloseDisplay(server);
    return dots > 0 ? dots : 0;
}

/* 0 unless it is a dead key. */
static Uint32 accent_of(KeySym symbol) {
    static const Uint32 ACCENTS[] = {'`',  0xb4,  '^',   '~',   0xaf, 0x2d8, 0x2d9,
                                     0xa8, 0x2da, 0x2dd, 0x2c7, 0xb8, 0x2db};
    return symbol >= XK_dead_grave && symbol <= XK_dead_ogonek ? ACCENTS[symbol - XK_dead_grave]
                                                               : 0;
}

/* A connection keeps the layout that it first saw, so each look has one of its own. */
void x11_add_legends(keyboard *board) {
    Display *server = XOpenDisplay(NULL);
    if (!server) return;
    XkbStateRec state = {0};
    XkbGetState(server, XkbUseCoreKbd, &state);
    for (keycap *key = board->keys; key < board->keys + CHARACTER_KEYS; key++) {
        KeySym plain = XkbKeycodeToKeysym(server, (KeyCode)key->x11_code, state.group, 0);
        KeySym shifted = XkbKeycodeToKeysym(server, (KeyCode)key->x11_code, state.group, 1);
        if (accent_of(plain)) key->plain = accent_of(plain);
        if (shifted > XK_space && shifted <= XK_asciitilde) key->shifted = (Uint32)shifted;
    }
    XCloseDisplay(server);
}
