/* What an X server knows of the user's desktop, and SDL does not pass on. */
#ifndef SKULK_VIEWER_X11_H
#define SKULK_VIEWER_X11_H

#include "viewer/keyboard.h"

/* The density that the user has chosen, as the resource Xft.dpi; or 0. */
float x11_dots_per_inch(void);

/* Adds what each key gives with Shift, and the accents on dead keys. */
void x11_add_legends(keyboard *board);

#endif
