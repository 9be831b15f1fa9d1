/* The window itself: its size, its density, and getting a frame onto it. */
#ifndef SKULK_VIEWER_UI_WINDOW_H
#define SKULK_VIEWER_UI_WINDOW_H

#include "tools/viewer/ui/paint.h"
#include "tools/viewer/ui/x11.h"

enum { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 800 }; /* in points, at first */

typedef struct window {
    SDL_Window *handle;
    painter out;
    float points_per_unit; /* of the coordinates in SDL's events */
    float chosen_dots;     /* to the inch, by the user; or 0 */
    x11 *server;           /* may be NULL */
    int layout;            /* of the keyboard, at the last look */
} window;

/* Starts SDL's video. False, with nothing left running, if nobody could see a window. */
bool display_start(void);

/* The pixels to a point that SKULK_SCALE asks for, or else `otherwise`. */
float display_scale(float otherwise);

/* Where these fail, SDL_GetError() says why. */
bool window_open(window *shown, const char *title);
void window_entitle(window *shown, const char *title);
void window_close(window *shown);

/* Whether the user has gone from one of their keyboard layouts to another since the last call, of
 * which SDL sends no event under X. */
bool window_layout_switched(window *shown);

/* False while nobody can see the window, once a first frame has made the painter ready. */
bool window_needs_frame(const window *shown);

/* Fits the painter to the window as it is now. */
bool window_begin_frame(window *shown);
void window_end_frame(window *shown);

/* The seconds from one refresh of its display to the next. */
double window_frame_time(const window *shown);

#endif
