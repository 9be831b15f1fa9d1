#include "tools/viewer/ui/gamepad.h"

#include <math.h>

/* As shares of the whole travel. Few sticks reach the very end in every direction. */
static const float DEAD_ZONE = 0.24F, FULL_TILT = 0.95F, TRIGGER_PULL = 0.35F;

void gamepad_plug(gamepad *pad, const SDL_ControllerDeviceEvent *change, notices *board) {
    if (change->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameController *opened = SDL_GameControllerOpen(change->which);
        const char *name = opened ? SDL_GameControllerName(opened) : NULL;
        if (opened) notices_post(board, NOTICE_VIEWER, "%s connected", name ? name : "Gamepad");
        if (!opened) notices_post(board, NOTICE_VIEWER, "Cannot use a gamepad: %s", SDL_GetError());
        return;
    }
    SDL_GameController *gone = SDL_GameControllerFromInstanceID(change->which);
    if (!gone) return;
    if (pad->active == gone) *pad = (gamepad){0};
    SDL_GameControllerClose(gone);
    notices_post(board, NOTICE_VIEWER, "Gamepad disconnected");
}

static float travel(Sint16 value) {
    return (float)value / SDL_JOYSTICK_AXIS_MAX;
}

static action bound_action(pad_part part, int index) {
    for (const binding *each = keys_bindings(); each->meaning; each++)
        if (each->pad.part == part && each->pad.index == index) return each->pad.does;
    return ACTION_NONE;
}

static action button_action(const SDL_ControllerButtonEvent *press) {
    SDL_GameController *from = SDL_GameControllerFromInstanceID(press->which);
    action chord = bound_action(PAD_CHORD, press->button);
    if (chord != ACTION_NONE && SDL_GameControllerGetButton(from, CHORD_BUTTON)) return chord;
    return bound_action(PAD_BUTTON, press->button);
}

/* A trigger reports every change, but is pressed only as it passes the threshold. */
static bool moves_axis(gamepad *pad, const SDL_ControllerAxisEvent *motion, action *pressed) {
    *pressed = bound_action(PAD_TRIGGER, motion->axis);
    if (*pressed == ACTION_NONE) return fabsf(travel(motion->value)) > DEAD_ZONE;
    unsigned bit = 1U << motion->axis, before = pad->pulled;
    pad->pulled = travel(motion->value) > TRIGGER_PULL ? before | bit : before & ~bit;
    return pad->pulled & ~before;
}

bool gamepad_touch(gamepad *pad, const SDL_Event *event, action *pressed) {
    bool button = event->type == SDL_CONTROLLERBUTTONDOWN;
    if (button)
        *pressed = button_action(&event->cbutton);
    else if (!moves_axis(pad, &event->caxis, pressed))
        return false;
    pad->active =
        SDL_GameControllerFromInstanceID(button ? event->cbutton.which : event->caxis.which);
    return true;
}

bool gamepad_is_noise(const SDL_Event *event) {
    if (event->type == SDL_JOYAXISMOTION) return true; /* it comes again as a controller's */
    return event->type == SDL_CONTROLLERAXISMOTION &&
           fabsf(travel(event->caxis.value)) <= DEAD_ZONE;
}

static float read_axis(const gamepad *pad, SDL_GameControllerAxis axis) {
    return travel(SDL_GameControllerGetAxis(pad->active, axis));
}

/* The dead zone is round, so that directions near an axis do not snap to it. */
static point read_stick(const gamepad *pad, SDL_GameControllerAxis across,
                        SDL_GameControllerAxis down) {
    point tilt = {read_axis(pad, across), read_axis(pad, down)};
    float length = hypotf(tilt.x, tilt.y);
    if (length <= DEAD_ZONE) return (point){0, 0};
    float scale = fminf((length - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE), 1) / length;
    return (point){tilt.x * scale, tilt.y * scale};
}

static bool is_down(const gamepad *pad, const pad_trigger *which) {
    if (which->part == PAD_TRIGGER) return read_axis(pad, which->index) > TRIGGER_PULL;
    bool chord = SDL_GameControllerGetButton(pad->active, CHORD_BUTTON) &&
                 bound_action(PAD_CHORD, which->index) != ACTION_NONE;
    return which->part == (chord ? PAD_CHORD : PAD_BUTTON) &&
           SDL_GameControllerGetButton(pad->active, which->index);
}

gamepad_state gamepad_read(const gamepad *pad) {
    gamepad_state now = {0};
    if (!pad->active) return now;
    now.move = read_stick(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    now.aim = read_stick(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    for (const binding *each = keys_bindings(); each->meaning; each++)
        if (action_is_held(each->pad.does) && is_down(pad, &each->pad))
            now.held |= action_bit(each->pad.does);
    return now;
}
