/* Built with the viewer's keymap, this prints what that makes of the display's layout. A line for
 * each trigger that is a character gives its table, its US character, how it is shown, and the X
 * code and the characters of each key that does it, with tabs between them. */
#include <stdio.h>

#include "tools/viewer/ui/keyboard.h"
#include "tools/viewer/ui/keys.h"

static void report_keys(const keyboard *board, const trigger *wanted, bool editing) {
    for (const keycap *key = board->keys; key < board->keys + CHARACTER_KEYS; key++) {
        SDL_Keysym pressed = {.scancode = key->place,
                              .sym = SDL_GetKeyFromScancode(key->place),
                              .mod = wanted->with_control ? KMOD_LCTRL : KMOD_NONE};
        char plain[8];
        keyboard_spell(key->plain ? key->plain : (Uint32)key->us_plain, plain, sizeof plain);
        char shifted = key->shifted && key->shifted < SDLK_DELETE ? (char)key->shifted : ' ';
        if (keys_action(pressed, editing) == wanted->does)
            printf("\t%d %s %c", key->x11_code, plain, shifted);
    }
}

static void report(const keyboard *board, const binding *table, int count, bool editing) {
    for (int i = 0; i < count * MOST_TRIGGERS; i++) {
        const trigger *each = &table[i / MOST_TRIGGERS].triggers[i % MOST_TRIGGERS];
        if (!each->character) continue;
        const char *cap = keys_trigger_cap(each);
        printf("%s\t%c\t%s",
               each->with_control ? "control"
               : editing          ? "edit"
                                  : "play",
               each->character, cap ? cap : "");
        report_keys(board, each, editing);
        puts("");
    }
}

int main(void) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return 1;
    keyboard board = keyboard_now();
    report(&board, BINDINGS, BINDING_COUNT, false);
    report(&board, EDIT_BINDINGS, EDIT_BINDING_COUNT, true);
    SDL_Quit();
    return 0;
}
