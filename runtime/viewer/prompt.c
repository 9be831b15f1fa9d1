#include "viewer/prompt.h"

#include <stdio.h>
#include <string.h>

void prompt_open(prompt *line, action purpose, skulk_point place) {
    line->purpose = purpose;
    line->place = place;
    line->text[0] = '\0';
    SDL_StartTextInput();
}

void prompt_close(prompt *line) {
    line->purpose = ACTION_NONE;
    SDL_StopTextInput();
}

const char *prompt_previous(const prompt *line) {
    return line->previous[line->purpose - ACTION_NOTE];
}

static void append(prompt *line, const char *text) {
    if (strlen(line->text) + strlen(text) <= LONGEST_LINE)
        SDL_strlcat(line->text, text, sizeof line->text);
}

static void paste(prompt *line) {
    char *text = SDL_GetClipboardText();
    append(line, text);
    SDL_free(text);
}

static void rub_out(prompt *line) {
    size_t size = strlen(line->text);
    while (size > 0 && (line->text[--size] & 0xc0) == 0x80) {
    }
    line->text[size] = '\0';
}

static bool enter(prompt *line) {
    if (!*line->text) return line->purpose >= ACTION_NOISE && *prompt_previous(line);
    memcpy(line->previous[line->purpose - ACTION_NOTE], line->text, sizeof line->text);
    line->text[0] = '\0';
    return true;
}

bool prompt_type(prompt *line, const SDL_Event *event) {
    if (event->type == SDL_TEXTINPUT) {
        append(line, event->text.text);
        return false;
    }
    SDL_Keysym key = event->key.keysym;
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) return enter(line);
    if (key.sym == SDLK_BACKSPACE) rub_out(line);
    if (key.sym == SDLK_UP) memcpy(line->text, prompt_previous(line), sizeof line->text);
    if (key.sym == SDLK_v && key.mod & KMOD_CTRL) paste(line);
    bool toggled = keys_action(key, false) == ACTION_CONSOLE && !*line->text;
    if (key.sym == SDLK_ESCAPE || toggled) prompt_close(line);
    return false;
}
