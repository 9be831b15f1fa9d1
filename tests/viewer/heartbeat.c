/* Preloaded into the skulk program, this adds a byte to the file "heartbeat" of the working
 * directory each time that the program has read all of its input. With SKULK_TEST_LAG set, every
 * frame then takes that many more milliseconds. */
#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>

static void beat(void) {
    FILE *file = fopen("heartbeat", "a");
    if (!file) return;
    fputc('.', file);
    fclose(file);
}

int SDL_PollEvent(SDL_Event *event) {
    int (*real)(SDL_Event *);
    *(void **)&real = dlsym(RTLD_NEXT, "SDL_PollEvent");
    if (real(event)) return 1;
    beat();
    const char *lag = SDL_getenv("SKULK_TEST_LAG");
    if (lag) SDL_Delay((Uint32)SDL_atoi(lag));
    return 0;
}
