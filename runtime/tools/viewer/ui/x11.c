#include "tools/viewer/ui/x11.h"

#ifdef _WIN32

x11 *x11_open(void) {
    return NULL;
}

void x11_close(x11 *server) {
    (void)server;
}

float x11_dots_per_inch(x11 *server) {
    return (void)server, 0;
}

int x11_layout(x11 *server) {
    return (void)server, 0;
}

void x11_read_legends(x11 *server, keyboard *board) {
    (void)server, (void)board;
}

#else

#include <X11/XKBlib.h>
#include <X11/keysym.h>
#include <stdlib.h>
#include <string.h>
#include <xkbcommon/xkbcommon.h>

x11 *x11_open(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && strcmp(driver, "x11") == 0 ? (x11 *)XOpenDisplay(NULL) : NULL;
}

void x11_close(x11 *server) {
    if (server) XCloseDisplay((Display *)server);
}

float x11_dots_per_inch(x11 *server) {
    const char *text = server ? XGetDefault((Display *)server, "Xft", "dpi") : NULL;
    float dots = text ? strtof(text, NULL) : 0;
    return dots > 0 ? dots : 0;
}

int x11_layout(x11 *server) {
    XkbStateRec state = {0};
    if (server) XkbGetState((Display *)server, XkbUseCoreKbd, &state);
    return state.group;
}

/* 0 unless it is a dead key. */
static Uint32 accent_of(KeySym symbol) {
    static const Uint32 ACCENTS[] = {'`',  0xb4,  '^',   '~',   0xaf, 0x2d8, 0x2d9,
                                     0xa8, 0x2da, 0x2dd, 0x2c7, 0xb8, 0x2db};
    return symbol >= XK_dead_grave && symbol <= XK_dead_ogonek ? ACCENTS[symbol - XK_dead_grave]
                                                               : 0;
}

static Uint32 legend(x11 *server, const keycap *key, int layout, int level) {
    KeySym symbol = XkbKeycodeToKeysym((Display *)server, (KeyCode)key->x11_code, layout, level);
    if (accent_of(symbol)) return accent_of(symbol);
    return keyboard_visible(xkb_keysym_to_utf32((xkb_keysym_t)symbol));
}

void x11_read_legends(x11 *server, keyboard *board) {
    int in_use = x11_layout(server);
    for (keycap *key = board->keys; server && key < board->keys + CHARACTER_KEYS; key++) {
        /* A key that is the same in all layouts is listed for the first alone. */
        int layout = legend(server, key, in_use, 0) ? in_use : 0;
        key->plain = legend(server, key, layout, 0);
        key->shifted = legend(server, key, layout, 1);
    }
}

#endif
