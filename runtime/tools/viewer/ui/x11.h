/* What an X server knows of the user's desktop, and SDL does not pass on. */
#ifndef SKULK_VIEWER_UI_X11_H
#define SKULK_VIEWER_UI_X11_H

#include "tools/viewer/ui/keyboard.h"

typedef struct x11 x11;

/* NULL unless SDL is using X. The other functions take that too. */
x11 *x11_open(void);
void x11_close(x11 *server);

/* The density that the user has chosen, as the resource Xft.dpi; or 0. */
float x11_dots_per_inch(x11 *server);

/* Which of the user's layouts is in use, from 0. */
int x11_layout(x11 *server);

/* Fills in what each key gives, with Shift and without, under the layouts that there were when the
 * connection was opened. */
void x11_read_legends(x11 *server, keyboard *board);

#endif
