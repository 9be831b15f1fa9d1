/* The fields of the editor's side panel. The library says what they are, so nothing here knows any
 * kind of thing or any key. */
#ifndef SKULK_VIEWER_EDITOR_FORM_H
#define SKULK_VIEWER_EDITOR_FORM_H

#include "tools/viewer/ui/keys.h"
#include "tools/viewer/ui/text_box.h"

/* The field that is being typed in. */
typedef struct form {
    bool open;
    int subject; /* as editor_subject() counts them */
    char path[SKULK_LONGEST_PATH + 1];
    int revision; /* of the draft, when it was opened */
    text_box box;
    skulk_error error; /* what was wrong with the value; may be empty */
    bool to_reveal;    /* the panel has yet to scroll to it */
} form;

typedef struct scene scene;

/* The fields of a subject last until the next call on the world. */
int form_fields(const scene *view, int subject, const skulk_draft_field **fields);

bool form_is_at(const form *typing, int subject, const char *path);

/* Whether a choice is worth showing, given what has been typed. */
bool form_suggests(const form *typing, const skulk_draft_field *field, const char *offered);

/* Each gives true if it was the form's to handle. While a field is open it has the keyboard, and a
 * click elsewhere enters its value first. */
bool form_handle(scene *view, const SDL_Event *event);
bool form_act(scene *view, gesture asked);

/* Enters any open field's value and closes it. False if that is refused, and it stays open. */
bool form_finish(scene *view);

/* ---- form_rows.c ---- */

void form_lay_out(scene *view, painter *out, rect *column, int subject);

#endif
