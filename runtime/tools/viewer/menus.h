/* The menus, by which the mouse finds every action. Their entries are the rows of ui/keys.c. */
#ifndef SKULK_VIEWER_MENUS_H
#define SKULK_VIEWER_MENUS_H

#include "tools/viewer/ui/widgets.h"

typedef struct menu_bar {
    const binding *open; /* NULL if none is */
    rect title;          /* of that one, in the latest frame */
    float scroll;
} menu_bar;

typedef struct scene scene;

/* Their titles, at the left of a row. It cuts off what they take. */
void menus_draw_titles(scene *view, painter *out, rect *row);

/* The one that is open, over everything else. */
void menus_draw_open(scene *view, painter *out);

/* Opens the menu with an index; or closes it, if that is `was_open`. */
void menus_toggle(scene *view, int index, const binding *was_open);

/* Whether an action turns something on and off, and that is on. */
bool menus_is_on(const scene *view, action which);

/* The button for an action, lit while that is on. */
static inline button menus_button(const scene *view, const char *label, action does) {
    return (button){label, does, menus_is_on(view, does)};
}

#endif
