/* The keys that type characters, which are all that differs between layouts: where each is, and
 * what is written on it. */
#ifndef SKULK_VIEWER_UI_KEYBOARD_H
#define SKULK_VIEWER_UI_KEYBOARD_H

#include <SDL.h>

enum { CHARACTER_KEYS = 47 };

typedef struct keycap {
    SDL_Scancode place;
    int x11_code;
    int row, column;
    char us_plain, us_shifted; /* what a US keyboard has there */
    Uint32 plain, shifted;     /* what this one has; 0 where that is nothing, or is not known */
} keycap;

typedef struct keyboard {
    keycap keys[CHARACTER_KEYS];
} keyboard;

/* The character, if it is one that can be written on a key; otherwise 0. */
static inline Uint32 keyboard_visible(Uint32 character) {
    return character > SDLK_SPACE && character != SDLK_DELETE && character < SDLK_SCANCODE_MASK
               ? character
               : 0;
}

/* The layout that is in use now. With no display, that is the US one. */
keyboard keyboard_now(void);

/* Writes a character as a key would show it, in UTF-8. */
void keyboard_spell(Uint32 character, char *text, size_t size);

#endif
