/* Preloaded into the skulk program, this puts the file "clipboard" of the working directory on the
 * clipboard. On stderr it says "frame" for each frame that is painted in memory and shown, "key"
 * for each key that goes down, "text" for any text that keys make, and "look" each time that the
 * program has read all of its input. */
#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>

char *SDL_GetClipboardText(void) {
    char *text = SDL_LoadFile("clipboard", NULL);
    return text ? text : SDL_strdup("");
}

int SDL_UpdateWindowSurface(SDL_Window *window) {
    int (*real)(SDL_Window *);
    *(void **)&real = dlsym(RTLD_NEXT, "SDL_UpdateWindowSurface");
    fputs("frame\n", stderr);
    return real(window);
}

int SDL_PollEvent(SDL_Event *event) {
    int (*real)(SDL_Event *);
    *(void **)&real = dlsym(RTLD_NEXT, "SDL_PollEvent");
    int found = real(event);
    if (!found) fputs("look\n", stderr);
    if (found && event->type == SDL_KEYDOWN) fputs("key\n", stderr);
    if (found && event->type == SDL_TEXTINPUT) fputs("text\n", stderr);
    return found;
}
