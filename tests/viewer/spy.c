/* Preloaded into the skulk program, this puts the file "clipboard" of the working directory on the
 * clipboard, and prints "frame" for each frame that is painted in memory and shown. */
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
    puts("frame");
    return real(window);
}
