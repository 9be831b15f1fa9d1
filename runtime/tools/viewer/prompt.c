#include "tools/viewer/prompt.h"

#include <stdlib.h>
#include <string.h>

static void clear(prompt *line) {
    free(line->text);
    line->text = NULL;
}

void prompt_open(prompt *line, action purpose, skulk_place place) {
    line->purpose = purpose;
    line->place = place;
    clear(line);
    SDL_StartTextInput();
}

void prompt_close(prompt *line) {
    line->purpose = ACTION_NONE;
}

void prompt_free(prompt *line) {
    clear(line);
    for (size_t i = 0; i < SDL_arraysize(line->previous); i++)
        free(line->previous[i]);
    *line = (prompt){0};
}

const char *prompt_text(const prompt *line) {
    return line->text ? line->text : "";
}

const char *prompt_previous(const prompt *line) {
    const char *text = line->previous[line->purpose - ACTION_NOTE];
    return text ? text : "";
}

void prompt_append(prompt *line, const char *text) {
    size_t before = strlen(prompt_text(line)), added = strlen(text);
    char *grown = realloc(line->text, before + added + 1);
    if (!grown) return;
    memcpy(grown + before, text, added + 1);
    line->text = grown;
}

/* A line that was copied whole brings its ending with it. */
static void paste(prompt *line) {
    char *text = SDL_GetClipboardText();
    for (size_t size = strlen(text); size > 0 && strchr("\r\n", text[size - 1]); size--)
        text[size - 1] = '\0';
    prompt_append(line, text);
    SDL_free(text);
}

static void rub_out(prompt *line) {
    if (!line->text) return;
    size_t size = strlen(line->text);
    while (size > 0 && (line->text[--size] & 0xc0) == 0x80) {
    }
    line->text[size] = '\0';
}

static bool enter(prompt *line) {
    if (!*prompt_text(line)) return line->purpose >= ACTION_NOISE && *prompt_previous(line);
    char **previous = &line->previous[line->purpose - ACTION_NOTE];
    free(*previous);
    *previous = line->text;
    line->text = NULL;
    return true;
}

void prompt_replace(prompt *line, const char *text) {
    clear(line);
    prompt_append(line, text);
}

void prompt_enter(prompt *line, const char *text) {
    prompt_replace(line, text);
    enter(line);
}

bool prompt_type(prompt *line, const SDL_Event *event) {
    if (event->type == SDL_TEXTINPUT) {
        prompt_append(line, event->text.text);
        return false;
    }
    SDL_Keysym key = event->key.keysym;
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) return enter(line);
    if (key.sym == SDLK_BACKSPACE) rub_out(line);
    if (key.sym == SDLK_UP) prompt_replace(line, prompt_previous(line));
    if (keys_action(key, true) == ACTION_PASTE) paste(line);
    /* The console's key may be a letter that a note begins with. */
    bool toggled = line->purpose == ACTION_CONSOLE && keys_action(key, false) == ACTION_CONSOLE &&
                   !*prompt_text(line);
    if (key.sym == SDLK_ESCAPE || toggled) prompt_close(line);
    return false;
}
