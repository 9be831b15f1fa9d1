/* A line being typed: a note, a line of Lua, a key of a level, or the name of a file, a sound or
 * an archetype. */
#ifndef SKULK_VIEWER_PROMPT_H
#define SKULK_VIEWER_PROMPT_H

#include "tools/viewer/ui/keys.h"

typedef struct prompt {
    action purpose; /* ACTION_NONE while it is closed */
    skulk_place place;
    char *text; /* of any length, as are the rest; NULL is empty */
    char *previous[ACTION_SPAWN - ACTION_NOTE + 1]; /* for each purpose */
} prompt;

void prompt_open(prompt *line, action purpose, skulk_place place);
void prompt_close(prompt *line);
void prompt_free(prompt *line);

const char *prompt_text(const prompt *line);
void prompt_append(prompt *line, const char *text);

/* As if the line had been replaced by this text. The second enters it too. */
void prompt_replace(prompt *line, const char *text);
void prompt_enter(prompt *line, const char *text);

/* Takes a key or some text. True once the line is entered, and prompt_previous() is then that. */
bool prompt_type(prompt *line, const SDL_Event *event);

/* What an empty line stands for, except in the console or a note. */
const char *prompt_previous(const prompt *line);

#endif
