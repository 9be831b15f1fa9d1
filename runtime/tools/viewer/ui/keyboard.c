#include "tools/viewer/ui/keyboard.h"

#include "tools/os/sys.h"
#include "tools/viewer/ui/x11.h"

/* Stretches of the US keyboard along which X numbers its keys in order. */
static const struct {
    const char *plain, *shifted;
    int row, column, x11_code;
} RUNS[] = {
    {"`", "~", 0, -1, 49},
    {"1234567890-=", "!@#$%^&*()_+", 0, 0, 10},
    {"qwertyuiop[]", "QWERTYUIOP{}", 1, 0, 24},
    {"\\", "|", 1, 12, 51},
    {"asdfghjkl;'", "ASDFGHJKL:\"", 2, 0, 38},
    {"zxcvbnm,./", "ZXCVBNM<>?", 3, 0, 52},
};

static keyboard us_keyboard(void) {
    keyboard board;
    keycap *key = board.keys;
    for (size_t run = 0; run < SDL_arraysize(RUNS); run++) {
        for (int i = 0; RUNS[run].plain[i]; i++) {
            char plain = RUNS[run].plain[i], shifted = RUNS[run].shifted[i];
            *key++ = (keycap){SDL_GetScancodeFromName((char[]){plain, '\0'}),
                              RUNS[run].x11_code + i,
                              RUNS[run].row,
                              RUNS[run].column + i,
                              plain,
                              shifted,
                              (Uint32)plain,
                              (Uint32)shifted};
        }
    }
    return board;
}

keyboard keyboard_now(void) {
    keyboard board = us_keyboard();
    if (!SDL_GetCurrentVideoDriver()) return board;
    for (keycap *key = board.keys; key < board.keys + CHARACTER_KEYS; key++) {
        key->plain = keyboard_visible((Uint32)SDL_GetKeyFromScancode(key->place));
        key->shifted = 0;
    }
    x11 *server = x11_open();
    x11_read_legends(server, &board);
    x11_close(server);
    return board;
}

void keyboard_spell(Uint32 character, char *text, size_t size) {
    sys_spell_capital(character, text, size);
}
