/* Preloaded into the skulk program, this works one of SDL's virtual joysticks from inside it, so
 * the viewer meets a gamepad through SDL's own events and mappings.
 *
 * After each frame's events it obeys one more line of the file "gamepad" in the working directory:
 * "plug", "unplug", or an axis or button by its SDL name and a value, such as "leftx 32767". */
#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>

static void obey(const char *word, int value) {
    static SDL_Joystick *pad;
    static int device;
    SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(word);
    if (strcmp(word, "plug") == 0) {
        device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
        pad = SDL_JoystickOpen(device);
        /* A joystick's triggers rest at one end of their travel. */
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    } else if (strcmp(word, "unplug") == 0) {
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(device);
    } else if (axis != SDL_CONTROLLER_AXIS_INVALID) {
        SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)value);
    } else {
        SDL_JoystickSetVirtualButton(pad, SDL_GameControllerGetButtonFromString(word),
                                     (Uint8)value);
    }
}

static void obey_next_line(void) {
    static long done;
    char line[64], word[32];
    int value = 0;
    FILE *file = fopen("gamepad", "r");
    if (!file) return;
    fseek(file, done, SEEK_SET);
    if (fgets(line, sizeof line, file) && sscanf(line, "%31s %d", word, &value) > 0) {
        done = ftell(file);
        obey(word, value);
    }
    fclose(file);
}

int SDL_PollEvent(SDL_Event *event) {
    int (*real)(SDL_Event *);
    *(void **)&real = dlsym(RTLD_NEXT, "SDL_PollEvent");
    int found = real(event);
    if (!found) obey_next_line();
    return found;
}
