/* One line of text that is edited in place, with a caret and a selection. */
#ifndef SKULK_VIEWER_UI_TEXT_BOX_H
#define SKULK_VIEWER_UI_TEXT_BOX_H

#include "tools/viewer/ui/text.h"

enum { TEXT_BOX_SIZE = 4096 };

typedef struct text_box {
    char text[TEXT_BOX_SIZE];
    size_t caret, anchor; /* in bytes. What lies between them is selected. */
    size_t first;         /* the first that is in view */
    bool clicked;         /* the caret goes to `click_x` in the next frame, which has the font */
    float click_x;
} text_box;

/* Fills it, with all of it selected. False if the text does not fit. */
bool text_box_set(text_box *box, const char *text);

/* Takes typed text, and the keys that move the caret, delete, copy and paste. Gives false, and
 * changes nothing, if there is no room for what was typed or pasted. */
bool text_box_type(text_box *box, const SDL_Event *event);

void text_box_draw(text_box *box, painter *out, rect area);

#endif
