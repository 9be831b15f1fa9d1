/* A line being typed: a note, a line of Lua, a key of a level, or the name of a sound or an
 * archetype. */
#ifndef SKULK_VIEWER_PROMPT_H
#define SKULK_VIEWER_PROMPT_H

#include "viewer/keys.h"

enum { LONGEST_LINE = 400 };

typedef struct prompt {
    action purpose; /* ACTION_NONE while it is closed */
    skulk_point place;
    char text[LONGEST_LINE + 1];
    char previous[ACTION_SPAWN - ACTION_NOTE + 1][LONGEST_LINE + 1]; /* for each purpose */
} prompt;

void prompt_open(prompt *line, action purpose, skulk_point place);
void prompt_close(prompt *line);

/* Takes a key or some text. True once the line is entered, and prompt_previous() is then that. */
bool prompt_type(prompt *line, const SDL_Event *event);

/* What an empty line stands for, except in the console or a note. */
const char *prompt_previous(const prompt *line);

#endif
