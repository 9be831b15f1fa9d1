/* Built with the viewer's keymap, this prints what that makes of the display's layout. A line for
 * each trigger that is a character gives its table, its US character, how it is shown, and the X
 * code and the characters of each key that does it, with tabs between them. Its arguments are a
 * topic, and then the key of each of the player's buttons. */
#include <stdio.h>

#include "tools/viewer/ui/buttons.h"
#include "tools/viewer/ui/keyboard.h"

static void report_keys(const keyboard *board, const trigger *wanted, bool editing) {
    for (const keycap *key = board->keys; key < board->keys + CHARACTER_KEYS; key++) {
        SDL_Keysym pressed = {.scancode = key->place,
                              .sym = SDL_GetKeyFromScancode(key->place),
                              .mod = wanted->with_control ? KMOD_LCTRL
                                     : wanted->with_alt   ? KMOD_LALT
                                                          : KMOD_NONE};
        char plain[8];
        keyboard_spell(key->plain ? key->plain : (Uint32)key->us_plain, plain, sizeof plain);
        char shifted = key->shifted && key->shifted < SDLK_DELETE ? (char)key->shifted : ' ';
        if (keys_action(pressed, editing) == wanted->does)
            printf("\t%d %s %c", key->x11_code, plain, shifted);
    }
}

static void report(const keyboard *board, const binding *table, bool editing) {
    for (int i = 0; table[i / MOST_TRIGGERS].meaning; i++) {
        const trigger *each = &table[i / MOST_TRIGGERS].triggers[i % MOST_TRIGGERS];
        if (!each->character) continue;
        const char *cap = keys_trigger_cap(each);
        printf("%s\t%c\t%s",
               each->with_control ? "control"
               : each->with_alt   ? "alt"
               : editing          ? "edit"
                                  : "play",
               each->character, cap ? cap : "");
        report_keys(board, each, editing);
        puts("");
    }
}

/* For each overlay: whether the key that its row names does it, and how many triggers ask for that.
 */
static void report_overlays(void) {
    const skulk_overlay *each;
    for (int i = 0; (each = skulk_overlay_at(i)); i++) {
        SDL_Keysym key = {SDL_GetScancodeFromName(each->key), .sym = SDL_GetKeyFromName(each->key)};
        int claims = 0;
        for (const binding *row = keys_bindings(); row->meaning; row++)
            for (const trigger *it = row->triggers; it < row->triggers + MOST_TRIGGERS; it++)
                claims += it->named == key.sym || it->character == key.sym;
        printf("%s %d %d\n", each->name, (int)keys_action(key, false) == ACTION_LAYER + i, claims);
    }
}

const char *skulk_nearest_word(const char *typed, const char *const *words, int count) {
    (void)typed, (void)words, (void)count;
    return NULL;
}

static void complain(void *user, const char *message, bool mild) {
    (void)user;
    if (!mild) puts(message);
}

static void bind_keys(char **keys, int count) {
    skulk_button list[MOST_BUTTONS] = {0};
    for (int i = 0; i < count; i++)
        list[i] = (skulk_button){keys[i], .key.name = keys[i]};
    buttons_bind(list, count, (button_critic){complain, NULL});
}

/* A line for each entry: its action's number from ACTION_PAUSE, its menu's, how many entries and
 * rules are above it, and its label. */
static void report_menus(const binding *table) {
    const binding *menu;
    for (int i = 0; (menu = keys_menu(table, i)); i++) {
        menu_entry each;
        for (int j = 0, rules = 0; (each = keys_menu_entry(menu, j)).does; j++) {
            rules += each.ruled_off;
            printf("%d %d %d %d %s\n", each.does - ACTION_PAUSE, i, j, rules, each.label);
        }
    }
}

int main(int count, char **words) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return 1;
    keyboard board = keyboard_now();
    bind_keys(words + 2, count - 2);
    if (SDL_strcmp(words[1], "overlays") == 0) {
        report_overlays();
    } else if (SDL_strstr(words[1], "menus")) {
        report_menus(SDL_strcmp(words[1], "menus") == 0 ? keys_bindings() : EDIT_BINDINGS);
    } else {
        report(&board, keys_bindings(), false);
        report(&board, EDIT_BINDINGS, true);
    }
    SDL_Quit();
    return 0;
}
