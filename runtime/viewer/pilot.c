#include "viewer/pilot.h"

#include <stdio.h>

#define BIT(name) (1U << ACTION_##name)

static const unsigned HELD =
    BIT(UP) | BIT(LEFT) | BIT(DOWN) | BIT(RIGHT) | BIT(SPRINT) | BIT(CROUCH);

static const struct {
    unsigned bit;
    const char *name;
} BUTTONS[] = {{BIT(SPRINT), "sprint"}, {BIT(CROUCH), "crouch"}, {BIT(THROW), "throw"}};

void pilot_press(pilot *hands, action pressed, skulk_point cursor) {
    hands->pressed |= 1U << pressed;
    if (pressed == ACTION_TOGGLE_CROUCH) hands->crouched = !hands->crouched;
    if (pressed == ACTION_THROW) hands->aim = cursor;
}

static double axis(unsigned down, unsigned less, unsigned more) {
    return ((down & more) != 0) - ((down & less) != 0);
}

void pilot_drive(pilot *hands, skulk_world *world, skulk_agent agent) {
    unsigned down = ((keys_held() | hands->pressed) & HELD) | (hands->pressed & BIT(THROW));
    /* Breaking into a run should not need a second key to stand up first. */
    if (hands->crouched && !(down & BIT(SPRINT))) down |= BIT(CROUCH);
    if (agent.id != hands->agent.id) hands->sent = 0;
    bool news = down != hands->sent || (down & BIT(THROW));
    hands->pressed = 0;
    hands->agent = agent;
    hands->sent = down;
    if (!agent.id || !news) return;

    const char *buttons[SDL_arraysize(BUTTONS)];
    skulk_input input = skulk_default_input();
    input.move_x = axis(down, BIT(LEFT), BIT(RIGHT));
    input.move_y = axis(down, BIT(UP), BIT(DOWN));
    input.buttons = buttons;
    for (size_t i = 0; i < SDL_arraysize(BUTTONS); i++)
        if (down & BUTTONS[i].bit) buttons[input.button_count++] = BUTTONS[i].name;
    if (down & BIT(THROW)) {
        input.aiming = true;
        input.aim_x = hands->aim.x;
        input.aim_y = hands->aim.y;
    }
    if (skulk_agent_set_input(world, agent, &input) != SKULK_OK)
        fprintf(stderr, "%s\n", skulk_world_error(world));
}
